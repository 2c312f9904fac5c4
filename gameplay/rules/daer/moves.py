"""The legal moves, in the order in which claims rank."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from frame.refusals import Refused
from gameplay.rules.daer import cards, play
from gameplay.rules.daer.cards import KINDS, NAMES, ONE, Kind
from gameplay.rules.daer.columns import PENG, Column, ways_to_eat
from gameplay.rules.daer.fouls import Conduct, find_fouls, legal_eats
from gameplay.rules.daer.judging import judge_win
from gameplay.rules.daer.score import Win
from gameplay.rules.daer.table import Offer, TableState
from gameplay.rules.protocol import Event

_TRIAL_LINE = -1


def legal_moves(table: TableState) -> list[Event]:
    if table.ending:
        return []
    moves = [*_longs(table), *_wins(table)]
    if not table.offers:
        if not any(cards.longs_in(table.held(seat) or 0) for seat in table.playing):
            moves += discards(table, table.dealer)
    elif offer := table.on_offer:
        moves += _answers(table, offer)
    else:
        moves += _after_claim(table)
    if table.stock is None or None in table.dealt:
        # What an unseen hand or stock allows is found by trying it.
        return [*_standing(table, moves)]
    return moves


def _standing(table: TableState, moves: Iterable[Event]) -> Iterator[Event]:
    """All draws of a kind that is left stand or fall together, but for the kind last on offer."""
    placed, may_draw = table.placed(), None
    for move in moves:
        is_blind_draw = move["type"] == "draw" and table.stock is None
        if not is_blind_draw or move["card"] == NAMES[table.offers[-1].card]:
            if _stands(table, move):
                yield move
        elif cards.holds(cards.DECK, placed + ONE[cards.KIND[move["card"]]]):
            may_draw = _stands(table, move) if may_draw is None else may_draw
            if may_draw:
                yield move


def _longs(table: TableState) -> Iterator[Event]:
    for seat in table.playing:
        held = table.held(seat)
        if held is not None:
            yield from _each("long", seat, cards.kinds_in(cards.longs_in(held)))
        elif not table.offers:
            yield from _each("long", seat, KINDS)


def _wins(table: TableState) -> Iterator[Event]:
    if table.offers and not table.on_offer:
        return
    fouls = find_fouls(table)
    for seat in claimants(table):
        held = table.held(seat)
        if held is None:
            may_win = all(foul.seat != seat for foul in fouls)
        else:
            may_win = isinstance(judge_win(table, seat, held, fouls), Win)
        if may_win:
            yield {"type": "win", "seat": seat}


def claimants(table: TableState) -> tuple[int, ...]:
    offer = table.on_offer
    if offer is None:
        return table.playing
    first = table.playing.index(offer.seat)
    order = table.playing[first:] + table.playing[:first]
    return order if offer.drawn else order[1:]


def compulsory_claim(table: TableState, seat: int, offer: Offer) -> Event | None:
    """The zhao or peng that the seat must make, as far as its cards are known."""
    card = offer.card
    copies, upgrades = cards.count(table.held(seat) or 0, card), table.rules.peng_upgrade
    if copies == 3 or (upgrades and offer.drawn and PENG[card] in table.seats[seat].laid):
        return {"type": "zhao", "seat": seat, "card": NAMES[card]}
    if copies == 2 and not Conduct(table, seat).missed_peng(card):
        return {"type": "peng", "seat": seat, "card": NAMES[card]}
    return None


def _answers(table: TableState, offer: Offer) -> list[Event]:
    card = offer.card
    moves: list[Event] = []
    for seat in claimants(table):
        if owed := compulsory_claim(table, seat, offer):
            return [owed]
        if table.held(seat) is None:
            moves += [*_each("peng", seat, [card]), *_each("zhao", seat, [card])]
    for seat in table.eaters(offer):
        if not Conduct(table, seat).has_passed(card):
            moves += (
                {"type": "chi", "seat": seat, "card": NAMES[card], "melds": [m.cards for m in way]}
                for way in _eats(table, seat, card)
            )
    return moves + going_on(table)


def _eats(table: TableState, seat: int, card: Kind) -> Iterator[tuple[Column, ...]]:
    held = table.held(seat)
    if held is not None:
        yield from legal_eats(table.seats[seat], held, card)
        return
    # An unseen hand may have two free cards of any kind, and one copy to lay as 比 or none.
    others = 2 * (cards.EACH - ONE[card])
    yield from ways_to_eat(others, card)
    yield from ways_to_eat(others + ONE[card], card)


def _after_claim(table: TableState) -> list[Event]:
    kind, seat = play.what_is_due(table)
    if kind != "discard" or seat is None:
        return going_on(table)
    moves = [*discards(table, seat)]
    if table.held(seat) is None and table.seats[seat].concealed % 3 == 0:
        # Nothing but kan in the hand leaves no free card to discard.
        moves += going_on(table)
    return moves


def discards(table: TableState, seat: int) -> Iterator[Event]:
    held = table.held(seat)
    return _each("discard", seat, KINDS if held is None else cards.kinds_in(cards.free_cards(held)))


def going_on(table: TableState) -> list[Event]:
    if not table.draws_left:
        return [{"type": "exhausted"}]
    if table.stock is None:
        return [*_each("draw", table.drawer, KINDS)]
    return [{"type": "draw", "seat": table.drawer, "card": table.stock[cards.size(table.drawn)]}]


def _each(kind: str, seat: int, kinds: Iterable[Kind]) -> Iterator[Event]:
    return ({"type": kind, "seat": seat, "card": NAMES[card]} for card in kinds)


def _stands(table: TableState, move: Event) -> bool:
    trial = replace(table, offers=list(table.offers))
    try:
        play.apply(trial, move, _TRIAL_LINE)
    except Refused:
        return False
    # A move can only close the last offer, or make another.
    start = max(len(table.offers) - 1, 0)
    # A discard closes no offer, so only the first can show another seat's foul.
    seats = [move["seat"]] if move["type"] == "discard" and table.offers else trial.playing
    fouls = (foul for seat in seats for foul in Conduct(trial, seat).fouls(start))
    return all(foul.line != _TRIAL_LINE for foul in fouls)

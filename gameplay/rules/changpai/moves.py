"""The legal moves, in the order in which claims rank."""

from collections.abc import Iterable, Iterator

from gameplay.rules.changpai import fouls, turns
from gameplay.rules.changpai.cards import KINDS, PARTNERS
from gameplay.rules.changpai.judging import has_fouled, judge_win
from gameplay.rules.changpai.table import Offer, Seat, TableState
from gameplay.rules.changpai.winning import Win
from gameplay.rules.protocol import UNSEEN, Event


def legal_moves(table: TableState) -> list[Event]:
    if table.ending:
        return []
    if table.phase == "marker":
        takers = [{"type": "dang", "seat": seat} for seat in table.from_seat(table.dealer)]
        return takers if must_take_marker(table) else [*takers, {"type": "redeal"}]
    if table.offer:
        offer = table.offer
        claimants = table.from_seat(offer.seat)[0 if offer.flipped else 1 :]
        return [*claims(table, offer, claimants), *from_stock(table)]
    if owed := fouls.zhao_owed(table):
        return [*_each("zhao", table.turn, [owed])]
    if table.steals_due:
        return [*zhaos(table), *from_stock(table)]
    return [*zhaos(table), *_in_turn(table)]


def must_take_marker(table: TableState) -> bool:
    held = table.seats[table.small].sure
    return table.rules.dang == "forced" and len(set(held)) < len(held)


def _in_turn(table: TableState) -> Iterator[Event]:
    opening = table.phase == "opening"
    for number in turns.yet_to_open(table) if opening else [table.turn]:
        seat = table.seats[number]
        if owed := [*known_laying(seat)]:
            yield from owed
            return
        if seat.blind and table.may_win:
            yield from _unseen_laying(table, seat, (3, 4) if opening else (3,))
    yield from ending_turn(table)


def ending_turn(table: TableState) -> Iterator[Event]:
    seat = table.seats[table.dealer if table.phase == "opening" else table.turn]
    if table.may_win:
        yield from _wins(table, [seat.number])
    held = (card for card in KINDS if table.may_hold(seat, card) and card not in seat.threes)
    yield from _each("discard", seat.number, held)


def known_laying(seat: Seat) -> Iterator[Event]:
    yield from _each("hua", seat.number, seat.fourth_cards())
    for card in seat.unlaid_sets():
        cards = [card] * seat.sure.count(card)
        yield {"type": "lay", "seat": seat.number, "cards": " ".join(cards)}


def _unseen_laying(table: TableState, seat: Seat, sizes: Iterable[int]) -> Iterator[Event]:
    for size in sizes:
        if any(table.may_hold(seat, card, size) for card in KINDS):
            yield {"type": "lay", "seat": seat.number, "cards": " ".join(UNSEEN * size)}
    if len(seat.threes) > len(seat.loose_hua):
        fourths = dict.fromkeys(c for c in seat.threes if c == UNSEEN or table.may_hold(seat, c))
        yield from _each("hua", seat.number, fourths)


def zhaos(table: TableState) -> Iterator[Event]:
    stolen = table.just_stolen
    if stolen is not None:
        kinds = (card for card in KINDS if stolen in (UNSEEN, card, *PARTNERS[card]))
        yield from _each("zhao", table.turn, kinds)


def _wins(table: TableState, seats: Iterable[int]) -> Iterator[Event]:
    for seat in seats:
        if table.seats[seat].is_known:
            may_win = isinstance(judge_win(table, seat), Win)
        else:
            may_win = not has_fouled(table, seat)
        if may_win:
            yield {"type": "win", "seat": seat}


def claims(table: TableState, offer: Offer, claimants: list[int]) -> Iterator[Event]:
    card = offer.card
    yield from _wins(table, claimants)
    for seat in (table.seats[number] for number in claimants):
        if table.may_hold(seat, card, 2) and not fouls.barred_from_che(table, seat, card):
            yield from _each("che", seat.number, [card])
    for seat in (table.seats[number] for number in table.eaters(offer) if number in claimants):
        if seat.count > 1 and not fouls.barred_from_chi(seat, card):
            for partner in PARTNERS[card]:
                if table.may_hold(seat, partner):
                    yield {"type": "chi", "seat": seat.number, "card": card, "with": partner}


def from_stock(table: TableState) -> Iterable[Event]:
    kind, seat = turns.what_is_due(table)
    if seat is None:
        return [{"type": kind}]
    if table.stock is not None:
        return _each(kind, seat, [table.stock[table.drawn]])
    return _each(kind, seat, [UNSEEN] if kind == "steal" else filter(table.spare.get, KINDS))


def _each(kind: str, seat: int, cards: Iterable[str]) -> Iterator[Event]:
    return ({"type": kind, "seat": seat, "card": card} for card in cards)

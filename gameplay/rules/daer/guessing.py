"""Guessing the cards that one seat hasn't seen, so that the others have made no foul."""

from collections.abc import Iterator, Sequence
from math import comb

from gameplay.rules.chance import Chance
from gameplay.rules.daer import cards
from gameplay.rules.daer.cards import DECK, KIND, KINDS, NAMES, ONE, Kind, Pile
from gameplay.rules.daer.table import STOCK, Seat, TableState
from gameplay.rules.protocol import Event

# Not zero, since the other seat may have fouled.
_RULED_OUT = 1e-9


def guess(table: TableState, events: Sequence[Event], chance: Chance) -> list[Event]:
    deal, *moves = events
    hands = list(deal.get("hands") or [None] * len(table.seats))
    spare = DECK - table.placed()
    for seat in chance.shuffled(table.playing):
        if table.dealt[seat] is None:
            taken = _unseen_cards(table, seat, spare, chance)
            hands[seat] = cards.unpack(table.surely_dealt(seat) + taken)
            spare -= taken
    drawn = "".join(NAMES[offer.card] for offer in table.offers if offer.drawn)
    rest = chance.shuffled(cards.unpack(spare))[: STOCK - len(drawn)]
    # The stock is cut until a black card lies at its bottom.
    if black := [place for place, card in enumerate(rest) if not cards.is_red(KIND[card])]:
        rest.append(rest.pop(chance.pick(black)))
    return [{**deal, "hands": hands, "stock": drawn + "".join(rest)}, *moves]


def _unseen_cards(table: TableState, seat: int, spare: Pile, chance: Chance) -> Pile:
    """Each set of cards that fits the play is as likely as another."""
    sure, state = table.surely_dealt(seat), table.seats[seat]
    size = state.concealed - cards.size(sure - state.given)
    ways = [
        [
            comb(cards.count(spare, kind), copies)
            * (1 if all(_fits(table, seat, kind, sure + copies * ONE[kind])) else _RULED_OUT)
            for copies in range(cards.count(spare, kind) + 1)
        ]
        for kind in KINDS
    ]
    # The ways to take each number of cards from the kinds below each kind.
    below = [[1.0] + [0.0] * size]
    for own in ways[:-1]:
        below.append([sum(_shared(own, below[-1], count)) for count in range(size + 1)])
    taken = 0
    for kind in reversed(KINDS):
        copies = chance.weighted(_shared(ways[kind], below[kind], size - cards.size(taken)))
        taken += copies * ONE[kind]
    return taken


def _shared(own: Sequence[float], others: Sequence[float], count: int) -> list[float]:
    """The ways to take `count` cards, by how many are of one kind."""
    return [ways * others[count - copies] for copies, ways in enumerate(own[: count + 1])]


def _fits(table: TableState, seat: int, kind: Kind, dealt: Pile) -> Iterator[bool]:
    """What the seat's play asks of its copies of one kind."""

    def held(state: Seat) -> int:
        return cards.count(dealt - state.given, kind)

    for place, offer in enumerate(table.offers):
        copies = held(offer.seats[seat])
        # A long is laid at once, and a card that is held twice must be claimed.
        yield copies < 4
        is_own_discard = offer.seat == seat and not offer.drawn
        if offer.card == kind and offer.taker != seat and (is_own_discard or offer.closed):
            yield copies < 2
        if offer.taker != seat or not (after := offer.taker_after):
            continue
        if offer.card == kind:
            yield not held(after)
        elif cards.count(offer.used, kind):
            yield copies < 3
        # With a card too many, it goes without a discard only if it holds nothing but sets.
        following = table.offers[place + 1 : place + 2]
        if following and following[0].drawn and after.over_limit(0):
            yield held(after) in (0, 3)

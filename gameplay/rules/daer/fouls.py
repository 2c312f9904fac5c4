"""Fouls 包牌, read off the trail of offered cards.

A seat is judged by the least and the most that it can have been dealt. For a known hand the two
are equal. For an observed one they close in as cards come up, and a foul is reported once every
hand between them would have committed it.
"""

from collections.abc import Iterator
from functools import cached_property

from frame.phrases import phrase
from gameplay.rules.daer import cards
from gameplay.rules.daer.cards import ONE, Kind, Pile
from gameplay.rules.daer.columns import PENG, Column, ways_to_eat
from gameplay.rules.daer.table import Offer, Seat, TableState
from gameplay.rules.verdicts import Foul, FoulRule

FOULS = {
    "missed_peng": FoulRule(
        phrase("Missed peng"), phrase("A seat that holds two of the offered card must peng it.")
    ),
    "missed_zhao": FoulRule(
        phrase("Missed zhao"), phrase("A seat whose set the offered card completes must zhao it.")
    ),
    "hidden_long": FoulRule(
        phrase("Hidden long"), phrase("Every long must be laid before the dealer's first discard.")
    ),
    "broken_set": FoulRule(
        phrase("Broken set"),
        phrase("No card of a kan or long may be discarded, eaten with or penged."),
    ),
    "burnt_bi": FoulRule(
        phrase("Burnt bi"), phrase("After a chi, no copy of the eaten card may stay in the hand.")
    ),
    "stale_chi": FoulRule(
        phrase("Stale chi"), phrase("A seat may not claim a card that it has passed in this hand.")
    ),
    "wrong_discard": FoulRule(
        phrase("Wrong discard"), phrase("The seat discarded after a claim when no discard was due.")
    ),
    "false_win": FoulRule(
        phrase("False win"),
        phrase("The hand was no win, or the seat had declined a win or fouled in this hand."),
        needs_referee=False,
    ),
    "miscount": FoulRule(phrase("Miscount"), phrase("The stock was counted three cards out.")),
    "misdeclared_colour": FoulRule(
        phrase("Misdeclared colour"), phrase("The winner called the hand red or black wrongly.")
    ),
    "other": FoulRule(phrase("Other foul"), phrase("Any other breach that a referee calls.")),
}


def find_fouls(table: TableState) -> list[Foul]:
    """The fouls of play. A false win depends on them, and is found with the verdict."""
    return [foul for seat in table.playing for foul in Conduct(table, seat).fouls()]


def legal_eats(state: Seat, held: Pile, card: Kind) -> Iterator[tuple[Column, ...]]:
    """Each `chi` that lays every held copy and leaves a card for any discard that is due."""
    if cards.count(held, card) > 1:
        return
    must_discard = Seat(state.total + 1, 0, state.laid).over_limit(held)
    free = cards.free_cards(held)
    for melds in ways_to_eat(free, card):
        if not must_discard or free + ONE[card] != sum(column.pile for column in melds):
            yield melds


class Conduct:
    """One seat's play, as far as the record proves it."""

    def __init__(self, table: TableState, seat: int) -> None:
        self.table = table
        self.seat = seat
        self.least = table.surely_dealt(seat)

    @cached_property
    def known(self) -> bool:
        state = self.table.seats[self.seat]
        is_all_seen = cards.size(self.least - state.given) == state.concealed
        return self.table.dealt[self.seat] is not None or is_all_seen

    @cached_property
    def most(self) -> Pile:
        return self.least if self.known else self.table.possibly_dealt(self.seat)

    def fouls(self, start: int = 0) -> Iterator[Foul]:
        """Those over the offers from `start` on."""
        seat, offers = self.seat, self.table.offers
        twice = cards.pairs_in(self.least)
        for place, offer in enumerate(offers[start:], start):
            if not place or (offer.seat == seat and not offer.drawn):
                for code in self._at_discard(offer, first=not place):
                    yield Foul(offer.line, seat, code)
            if offer.closed is None:
                continue
            # Only a kind that it was dealt twice or more can be one that it had to claim.
            if twice & ONE[offer.card] and (missed := self._missed(offer)):
                yield Foul(offer.closed, seat, missed)
            if offer.taker == seat:
                for code in self._at_claim(offer, place):
                    yield Foul(offer.closed, seat, code)

    def missed_peng(self, card: Kind, before: int | None = None) -> bool:
        return any(
            offer.card == card and offer.closed is not None and self._missed(offer) == "missed_peng"
            for offer in self.table.offers[:before]
        )

    def has_passed(self, card: Kind, before: int | None = None) -> bool:
        """臭张: whether the seat may no longer `chi` this kind."""
        for offer in self.table.offers[:before]:
            if offer.card == card and offer.closed is not None and self._passes(offer):
                return True
        return False

    def _passes(self, offer: Offer) -> bool:
        seat = self.seat
        if offer.claim in ("peng", "zhao"):
            return False
        if (offer.seat == seat and not offer.drawn) or self._missed(offer) == "missed_peng":
            return True
        if seat not in self.table.eaters(offer) or offer.taker in (seat, offer.seat):
            return False
        return self._could_eat(offer.seats[seat], offer.card)

    def _could_eat(self, state: Seat, card: Kind) -> bool:
        least, most = self.least - state.given, self.most - state.given
        if self.known:
            return any(legal_eats(state, least, card))
        if cards.count(least, card) != cards.count(most, card):
            return False
        surely_free = least & ~(0xFF * cards.sets_in(most))
        return any(legal_eats(state, surely_free, card))

    def _missed(self, offer: Offer) -> str | None:
        if offer.claim in ("peng", "zhao") or (offer.seat == self.seat and not offer.drawn):
            return None
        state, card = offer.seats[self.seat], offer.card
        copies = cards.count(self.least - state.given, card)
        if copies == 3:
            return "missed_zhao"
        if copies == 2:
            if cards.count(self.most - state.given, card) == 2 and not self._excused(offer):
                return "missed_peng"
        elif offer.drawn and self.table.rules.peng_upgrade and PENG[card] in state.laid:
            return "missed_zhao"
        return None

    def _excused(self, offer: Offer) -> bool:
        """A seat that has missed a `peng` is no longer bound to it."""
        return self.missed_peng(offer.card, before=self.table.offers.index(offer))

    def _at_discard(self, offer: Offer, first: bool) -> Iterator[str]:
        state = offer.seats[self.seat]
        own = offer.seat == self.seat
        held = self.least - state.given + (ONE[offer.card] if own else 0)
        if first and cards.longs_in(held):
            yield "hidden_long"
        if own and cards.count(held, offer.card) >= 3:
            yield "broken_set"
        if own and not first:
            over_limit = Seat(state.total + 1, 0, state.laid).over_limit(held)
            if not over_limit or (self.known and not cards.free_cards(held)):
                yield "wrong_discard"

    def _at_claim(self, offer: Offer, place: int) -> Iterator[str]:
        if offer.claim == "zhao" or offer.taker_after is None:
            return
        left = self.least - offer.taker_after.given
        if offer.used & 0xFF * cards.sets_in(left + offer.used):
            yield "broken_set"
        if offer.claim == "peng":
            if self.missed_peng(offer.card, before=place):
                yield "stale_chi"
            return
        if cards.count(left, offer.card):
            yield "burnt_bi"
        if self.has_passed(offer.card, before=place):
            yield "stale_chi"

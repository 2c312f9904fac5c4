"""The state of one hand: what lies on the table, and what is known of the concealed cards.

No card enters a hand after the deal, so what a seat holds at any moment is what it was dealt less
what it has given up. Moves keep only the second; a reveal supplies the first for all moments.
"""

from typing import Literal

from msgspec import Struct

from gameplay.rules.daer import cards
from gameplay.rules.daer.cards import DECK, ONE, Kind, Pile
from gameplay.rules.daer.columns import Column
from gameplay.rules.daer.options import HouseRules
from gameplay.rules.protocol import Event
from gameplay.rules.verdicts import Foul

HAND = 20
STOCK = 19


class Seat(Struct, frozen=True):
    # Counts the concealed cards and the laid ones.
    total: int
    # The cards that have left the concealed hand.
    given: Pile = 0
    laid: tuple[Column, ...] = ()

    @property
    def concealed(self) -> int:
        return self.total - sum(len(column.cards) for column in self.laid)

    def over_limit(self, held: Pile) -> bool:
        """Whether it has a card too many. A `long` hidden in `held` counts as a four."""
        if self.total <= HAND:
            return False
        fours = cards.longs_in(held).bit_count()
        for column in self.laid:
            fours += column.is_four
        return self.total > HAND + fours - 1

    def owes_discard(self, held: Pile) -> bool:
        return self.over_limit(held) and cards.free_cards(held) != 0


class Offer(Struct, frozen=True):
    """A discarded or drawn card, and what became of it."""

    card: Kind
    seat: int
    drawn: bool
    line: int
    # Every seat as it stood while the card lay on offer.
    seats: tuple[Seat, ...]
    # The line at which play went on, and the claim that took the card, if one did.
    closed: int | None = None
    claim: Literal["chi", "peng", "zhao"] | None = None
    taker: int | None = None
    # What the taker gave up for it, and how that left the taker.
    used: Pile = 0
    taker_after: Seat | None = None


class TableState(Struct):
    rules: HouseRules
    dealer: int
    sitter: int | None
    # In playing order, from the dealer.
    playing: tuple[int, ...]
    dealt: tuple[Pile | None, ...]
    stock: str | None
    shown: Kind | None
    seats: tuple[Seat, ...]
    offers: list[Offer]
    drawn: Pile = 0
    # The event that ended play, and its line.
    ending: tuple[Event, int] | None = None
    penalties: tuple[Foul, ...] = ()

    def after(self, seat: int) -> int:
        following = (seat + 1) % len(self.seats)
        return (following + 1) % 4 if following == self.sitter else following

    @property
    def on_offer(self) -> Offer | None:
        return self.offers[-1] if self.offers and self.offers[-1].closed is None else None

    @property
    def claimer(self) -> int | None:
        """The seat that has just claimed, before it discards or the next seat draws."""
        return self.offers[-1].taker if self.offers else None

    @property
    def drawer(self) -> int:
        last = self.offers[-1]
        return self.after(last.seat if last.taker is None else last.taker)

    @property
    def draws_left(self) -> int:
        return STOCK - self.rules.dead_cards - cards.size(self.drawn)

    def eaters(self, offer: Offer) -> tuple[int, ...]:
        """The seats that may `chi` the card, in their order."""
        following = self.after(offer.seat)
        return (offer.seat, following) if offer.drawn else (following,)

    def held(self, seat: int) -> Pile | None:
        dealt = self.dealt[seat]
        return None if dealt is None else dealt - self.seats[seat].given

    def surely_dealt(self, seat: int) -> Pile:
        dealt = self.dealt[seat]
        if dealt is not None:
            return dealt
        given = self.seats[seat].given
        if seat == self.dealer and self.shown is not None and not cards.count(given, self.shown):
            return given + ONE[self.shown]
        return given

    def placed(self, apart_from: int | None = None) -> Pile:
        """The cards whose place is known."""
        stock = self.drawn if self.stock is None else cards.pack(self.stock)
        return stock + sum(self.surely_dealt(seat) for seat in self.playing if seat != apart_from)

    def possibly_dealt(self, seat: int) -> Pile:
        dealt = self.dealt[seat]
        return DECK - self.placed(apart_from=seat) if dealt is None else dealt

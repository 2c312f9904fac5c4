"""One seat's turns through a stream of cards, until it wins or the stock runs out."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from gameplay.rules.changpai.cards import PARTNERS
from gameplay.rules.changpai.solitaire import Solitaire
from gameplay.rules.changpai.table import SEATS, STOCK


class Coming(NamedTuple):
    """A card that is offered, or that the small hand takes in place of a flip."""

    card: str
    # Counted from the playing seat.
    seat: int
    # The cards drawn by then, apart from the steals for the playing seat's sets.
    drawn: int
    is_claimed: bool


class SoloRun:
    """Each method gives the value of the seat's win, if it comes to one."""

    def __init__(self, hand: Solitaire, steals: list[str], drawn: int) -> None:
        self.hand = hand
        self.drawn = drawn
        self._steals: Iterator[str] = iter(steals)
        self._stolen = 0

    def play_on(self, cards: Sequence[Coming], has_had_turn: bool) -> int | None:
        hand = self.hand
        for card, seat, drawn, is_claimed in cards:
            is_skipped, has_had_turn = has_had_turn and not seat, has_had_turn and bool(seat)
            if is_skipped:
                self._stolen -= 1
                continue
            self.drawn = drawn + self._stolen
            if self.drawn > STOCK:
                break
            if hand.small and not seat:
                hand.take(card)
                value = self.finish(0)
            elif hand.loose == 1 and (value := hand.value(card)) is not None:
                return value
            else:
                is_eater = not hand.small and not is_claimed and seat in (0, SEATS - 1)
                if hand.would_che(card):
                    value = self.answer(card, "che")
                elif is_eater and (partner := hand.would_eat_with(card)):
                    value = self.answer(card, "chi", partner)
                else:
                    self.let_go(card, is_eater)
                    continue
                has_had_turn = seat == SEATS - 1
            if value is not None:
                return value
        return None

    def answer(self, card: str, kind: str | None, partner: str | None = None) -> int | None:
        if kind == "che":
            self.hand.lay(card, 3, from_hand=2)
            return self.finish(1)
        self.hand.no_che.add(card)
        if partner:
            self.hand.eat(card, partner)
            self.hand.discard(self.hand.cheapest()[1])
        return None

    def let_go(self, card: str, is_eater: bool) -> None:
        self.hand.no_che.add(card)
        if is_eater and not self.hand.held.keys().isdisjoint(PARTNERS[card]):
            self.hand.no_chi.add(card)

    def finish(self, steals: int, discards: bool = True, may_win: bool = True) -> int | None:
        hand = self.hand
        for _ in chain(range(steals), hand.lay_sets()):
            self.drawn, self._stolen = self.drawn + 1, self._stolen + 1
            if self.drawn > STOCK:
                return None
            hand.take(card := next(self._steals))
            # As by a zhao.
            hand.no_che.discard(card)
        if not discards:
            return None
        value = hand.value() if may_win else None
        if value is None:
            hand.discard(hand.cheapest()[1])
        return value

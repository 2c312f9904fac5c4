"""One seat's cards, played by rules of thumb with no regard to the other hands."""

from collections.abc import Iterator, Mapping
from copy import copy
from typing import NamedTuple

from gameplay.rules.changpai import fouls, judging
from gameplay.rules.changpai.cards import (
    COPIES,
    DING,
    FAN_CARDS,
    FU,
    GROUP_PIPS,
    KINDS,
    PARTNERS,
    RED,
)
from gameplay.rules.changpai.table import TableState
from gameplay.rules.changpai.winning import Claim, Meld, Win, counted, judge_claim, tuo_needed
from gameplay.rules.pips.faces import PIPS


class _Aim(NamedTuple):
    """What cards are worth, where a card with a partner is worth 1 and a loose one about -1."""

    red: float
    # Of two alike that may still make a set.
    red_pair: float
    black_pair: float
    fan_pair: float


_ENOUGH_TUO = _Aim(0.1, 0.3, 0.2, 1.3)
_A_FEW_SHORT = _Aim(1.2, 1.5, 1.2, 2.2)
_FAR_SHORT = _Aim(0.9, 2.5, 1.5, 3.2)
_A_FEW = 6
# The small hand wins with five tuo or no red card, and any set gives it one or the other.
_SMALL_RED = _Aim(1.5, 0.5, 1.8, 5)
_SMALL_BLACK = _Aim(-1.5, 2.5, 1.2, 6.5)
_SMALL_WITH_A_SET = _Aim(0, 0.5, 0, 3)
_EITHER_COLOUR = (DING, FU)
# A loose card's worth, and what it gains for each unseen copy of its partners.
_LOOSE = -1.4
_AN_OUT = 0.06
_HALF = GROUP_PIPS // 2


class Solitaire:
    def __init__(self, table: TableState, number: int) -> None:
        seat = table.seats[number]
        self.small, self.dang = number == table.small, number == table.dang
        self.held: dict[str, int] = {}
        self.melds: tuple[Meld, ...] = tuple(seat.melds())
        self.no_chi = {card for card in KINDS if fouls.barred_from_chi(seat, card)}
        self.no_che = {card for card in KINDS if fouls.barred_from_che(table, seat, card)}
        self.threes = seat.threes
        # Of the laid groups and of the red cards held.
        self.tuo = sum(counted(meld, self.small).tuo for meld in self.melds)
        self.loose = 0
        # How many more cards it holds of each pip total than of the total that makes 14.
        self._surplus = [0] * GROUP_PIPS
        self._rules = table.rules
        self._has_fouled = judging.has_fouled(table, number)
        self._unseen: Mapping[str, int] = table.spare
        self._outs = {
            card: _AN_OUT * sum(map(table.spare.__getitem__, PARTNERS[card])) for card in KINDS
        }
        for card in seat.sure:
            self.take(card)

    def copy(self) -> "Solitaire":
        other = copy(self)
        other.held, other._surplus = self.held.copy(), self._surplus.copy()
        other.no_chi, other.no_che = self.no_chi.copy(), self.no_che.copy()
        other.threes = self.threes.copy()
        return other

    def wants(self, card: str) -> bool:
        """Whether it would be the partner of a loose card."""
        return self._surplus[GROUP_PIPS - PIPS[card]] > 0

    def take(self, card: str) -> None:
        self.held[card] = self.held.get(card, 0) + 1
        self._count(card, 1)

    def give(self, card: str) -> None:
        self.held[card] -= 1
        if not self.held[card]:
            del self.held[card]
        self._count(card, -1)

    def value(self, offered: str | None = None) -> int | None:
        """That of its win, if it has one."""
        if self.loose != bool(offered) or (offered and not self.wants(offered)) or self._has_fouled:
            return None
        if not self.small and self._short() > (offered in RED):
            return None
        cards = [card for card, copies in self.held.items() for _ in range(copies)]
        claim = Claim([*cards, offered] if offered else cards, self.melds, self.small, self.dang)
        win = judge_claim(self._rules, claim)
        return win.value if isinstance(win, Win) else None

    def lay_sets(self) -> Iterator[None]:
        """Lays all that it must, and yields for each steal that this brings."""
        while card := next(
            (card for card, copies in self.held.items() if copies > 2 or card in self.threes), None
        ):
            copies = self.held[card]
            if card in self.threes:
                self._join(card)
                yield
            else:
                self.lay(card, copies, copies)
                yield from [None] * (copies - 2)

    def lay(self, card: str, size: int, from_hand: int) -> None:
        for _ in range(from_hand):
            self.give(card)
        self._add((card,) * size)
        if size < COPIES:
            self.threes.append(card)

    def eat(self, card: str, partner: str) -> None:
        self.give(partner)
        self._add((card, partner))

    def discard(self, card: str) -> None:
        self.give(card)
        self.no_chi.add(card)
        self.no_che.add(card)

    def cheapest(self) -> tuple[float, str]:
        """The card that it would discard, after what that loses."""
        aim, least = self._aim(), (float("inf"), "")
        for card, copies in self.held.items():
            worth = self._outs[card] + _LOOSE if self._surplus[PIPS[card]] > 0 else 1
            if self.small and card in _EITHER_COLOUR:
                worth += max(aim.red, 0)
            elif card in RED:
                worth += aim.red
            if copies == 2:
                worth += self._pair(card, aim)
            if worth < least[0]:
                least = worth, card
        return least

    def would_che(self, card: str) -> bool:
        if self.held.get(card) != 2 or card in self.no_che:
            return False
        breaks_groups = PIPS[card] != _HALF and self._surplus[PIPS[card]] < 1
        return self.small or card in FAN_CARDS or self._short() > 0 or not breaks_groups

    def would_eat_with(self, card: str) -> str | None:
        wanted = self.wants(card)
        if card in self.no_chi or not (wanted or (card in RED and self._short() > 0)):
            return None
        aim = self._aim()
        losses = [
            (self._pair(partner, aim) * (copies == 2), partner not in RED, partner)
            for partner in PARTNERS[card]
            if (copies := self.held.get(partner))
        ]
        if not losses or sum(self.held.values()) == 1:
            return None
        loss, _, partner = min(losses)
        trial = self.copy()
        trial.eat(card, partner)
        gain = (1 if wanted else _LOOSE) + aim.red * (card in RED) - loss - trial.cheapest()[0]
        return partner if gain > 0 else None

    def _count(self, card: str, change: int) -> None:
        pips, surplus = PIPS[card], self._surplus
        before = surplus[pips]
        surplus[pips] = after = 1 - before if pips == _HALF else before + change
        if pips != _HALF:
            surplus[GROUP_PIPS - pips] = -after
        self.loose += abs(after) - abs(before)
        self.tuo += change * (card in RED)

    def _add(self, meld: Meld) -> None:
        self.melds += (meld,)
        self.tuo += counted(meld, self.small).tuo

    def _join(self, card: str) -> None:
        three = (card,) * 3
        self.threes.remove(card)
        self.melds = tuple(meld for meld in self.melds if meld != three)
        self.tuo -= counted(three, self.small).tuo
        self.lay(card, COPIES, 1)

    def _short(self) -> int:
        return tuo_needed(self._rules, self.small, self.dang) - self.tuo

    def _aim(self) -> _Aim:
        if not self.small:
            short = self._short()
            return _FAR_SHORT if short > _A_FEW else _A_FEW_SHORT if short > 0 else _ENOUGH_TUO
        if self.melds:
            return _SMALL_WITH_A_SET
        reds = sum(
            copies if card in RED else -copies
            for card, copies in self.held.items()
            if card not in _EITHER_COLOUR
        )
        return _SMALL_RED if reds >= 0 else _SMALL_BLACK

    def _pair(self, card: str, aim: _Aim) -> float:
        worth = (
            aim.fan_pair if card in FAN_CARDS else aim.red_pair if card in RED else aim.black_pair
        )
        # One that is barred for che may still be stolen.
        return worth * min(self._unseen[card], 2) * (0.1 if card in self.no_che else 0.5)

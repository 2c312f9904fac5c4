"""Turning stacks into points, and saying how."""

from collections.abc import Callable, Iterator, Sequence
from math import prod
from typing import Any, NamedTuple

from frame.phrases import Phrase, Who, phrase
from gameplay.rules.protocol import UNSEEN
from gameplay.rules.tricks.hand import TrickHand
from gameplay.rules.verdicts import Explanation, Group, Payment, Verdict, deltas_of


class Doubling(NamedTuple):
    code: str
    name: Phrase
    factor: int


def by_code(*doublings: Doubling) -> dict[str, Doubling]:
    return {doubling.code: doubling for doubling in doublings}


class TrickScore(NamedTuple):
    stacks: Sequence[int]
    last: Sequence[str]
    doublings: Sequence[Doubling]
    steps: Sequence[Phrase]

    def as_json(self) -> dict[str, Any]:
        return {
            "stacks": list(self.stacks),
            "patterns": [doubling.code for doubling in self.doublings],
            "multiplier": multiplier_of(self.doublings),
        }

    def explain(self) -> Explanation:
        each = [
            phrase("%(seat)s %(count)s", seat=Who(seat), count=count)
            for seat, count in enumerate(self.stacks)
        ]
        last = Group(phrase("Took the last trick"), " ".join(self.last))
        return Explanation(
            [] if UNSEEN in self.last else [last],
            [(doubling.name, doubling.factor) for doubling in self.doublings],
            [phrase("Stacks taken: %(each)s.", each=each), *self.steps],
        )


def multiplier_of(doublings: Sequence[Doubling]) -> int:
    return prod(doubling.factor for doubling in doublings)


def par_of(hand: TrickHand) -> int:
    """Half of the stacks: a seat with fewer is short, and one with more is over."""
    return sum(hand.stacks) // 2


def is_sweep(hand: TrickHand) -> bool:
    return hand.stacks[hand.winner] == sum(hand.stacks)


def stack_payments(hand: TrickHand, debt: Callable[[int, int], Payment]) -> Iterator[Payment]:
    """`debt` is given a seat and the stacks that it is short. An excess is never multiplied."""
    par = par_of(hand)
    for seat, stacks in enumerate(hand.stacks):
        if seat != hand.winner and stacks != par:
            yield (
                debt(seat, par - stacks)
                if stacks < par
                else Payment(hand.winner, seat, stacks - par)
            )


def tell_par(hand: TrickHand) -> Phrase:
    return phrase(
        "A seat gives the winner 1 for each stack short of %(par)s, times any multipliers, "
        "and gets 1 for each stack over.",
        par=par_of(hand),
    )


def score_of(hand: TrickHand, doublings: Sequence[Doubling], steps: Sequence[Phrase]) -> TrickScore:
    return TrickScore(hand.stacks, hand.taken[-1].best.combination.tiles, doublings, steps)


def won(hand: TrickHand, score: TrickScore, payments: Sequence[Payment]) -> Verdict:
    return Verdict("win", deltas_of(payments, hand.seats), hand.winner, (), tuple(payments), score)

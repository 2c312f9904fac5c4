"""Each seat's halves against the banker's."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from frame.phrases import Who, phrase
from gameplay.rules.paigow.ranking import Rank
from gameplay.rules.verdicts import Explanation, Group, Payment, Verdict, deltas_of


class Showdown(NamedTuple):
    # For each seat: one rank with two tiles, the high and the low with four.
    halves: Sequence[Sequence[Rank]]

    def as_json(self) -> dict[str, Any]:
        return {"halves": [[half.cards for half in halves] for halves in self.halves]}

    def explain(self) -> Explanation:
        groups = [
            Group(
                phrase("%(seat)s:", seat=Who(seat)),
                " ".join(tile for half in halves for tile in half.tiles),
                phrase("%(items)s", items=[half.name for half in halves]),
            )
            for seat, halves in enumerate(self.halves)
        ]
        if len(self.halves[0]) == 1:
            rule = phrase("A hand above the dealer's gains 1, and any other loses 1.")
        else:
            rule = phrase(
                "High meets high and low meets low. Winning both gains 1, losing both loses 1, "
                "and one of each scores nothing."
            )
        return Explanation(groups, (), [rule, phrase("The dealer wins every tie.")])


@cache
def _point(giver: int, taker: int) -> Payment:
    return Payment(giver, taker, 1)


def settle(halves: Sequence[Sequence[Rank]], banker: int) -> Verdict:
    payments = []
    # A hand of two tiles is its own high half and low half.
    high, low = halves[banker][0].strength, halves[banker][-1].strength
    for seat, own in enumerate(halves):
        wins = (own[0].strength > high) + (own[-1].strength > low)
        if wins == 2:
            payments.append(_point(banker, seat))
        elif not wins and seat != banker:
            payments.append(_point(seat, banker))
    deltas = deltas_of(payments, len(halves))
    return Verdict("settled", deltas, None, (), tuple(payments), Showdown(halves))

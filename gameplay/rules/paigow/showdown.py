"""Each seat's halves against the banker's."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from frame.phrases import Who, phrase
from gameplay.rules.paigow.ranking import Rank
from gameplay.rules.verdicts import Explanation, Group, Payment, Verdict, deltas_of


class Showdown(NamedTuple):
    # For each seat: one rank with two tiles, the high and the low with four.
    halves: Sequence[Sequence[Rank]]

    def as_json(self) -> dict[str, Any]:
        return {
            "halves": [
                [{"cards": " ".join(half.tiles), **half.as_json()} for half in halves]
                for halves in self.halves
            ]
        }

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


def settle(halves: Sequence[Sequence[Rank]], banker: int) -> Verdict:
    payments = []
    for seat, own in enumerate(halves):
        wins = [a.strength > b.strength for a, b in zip(own, halves[banker], strict=True)]
        if all(wins):
            payments.append(Payment(banker, seat, 1))
        elif seat != banker and not any(wins):
            payments.append(Payment(seat, banker, 1))
    deltas = deltas_of(payments, len(halves))
    return Verdict("settled", deltas, None, (), tuple(payments), Showdown(halves))

"""Every two seats settle the difference of their folded pips."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from frame.phrases import Who, phrase
from gameplay.rules.pips.faces import PIPS
from gameplay.rules.protocol import UNSEEN
from gameplay.rules.verdicts import Explanation, Group, Payment, Verdict, deltas_of


class Folded(NamedTuple):
    tiles: Sequence[Sequence[str]]
    pips: Sequence[int]

    def as_json(self) -> dict[str, Any]:
        return {"pips": list(self.pips)}

    def explain(self) -> Explanation:
        groups = [
            Group(
                phrase("Folded by %(seat)s:", seat=Who(seat)),
                " ".join(tiles),
                phrase("%(pips)s pips", pips=self.pips[seat]),
            )
            for seat, tiles in enumerate(self.tiles)
        ]
        step = phrase("Of every two seats, the one with more pips gives the other the difference.")
        return Explanation(groups, (), [step])


def judge_folds(folded: Sequence[Sequence[str]], from_dealer: Sequence[int]) -> Verdict:
    seats = len(folded)
    if unnamed := [Who(seat) for seat in range(seats) if UNSEEN in folded[seat]]:
        remark = phrase("It is scored once the folded tiles of %(seats)s are named.", seats=unnamed)
        return Verdict("pending", (0,) * seats, remark=remark)
    pips = [sum(PIPS[tile] for tile in tiles) for tiles in folded]
    payments = tuple(
        Payment(giver, taker, pips[giver] - pips[taker])
        for giver in range(seats)
        for taker in range(seats)
        if pips[giver] > pips[taker]
    )
    winner = min(from_dealer, key=pips.__getitem__)
    return Verdict("win", deltas_of(payments, seats), winner, (), payments, Folded(folded, pips))

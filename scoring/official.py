"""The official result of a match: each seat's points and place after every ruling.

Standings, brackets, seasons, ratings and exports take it from here, and never rank raw totals.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from scoring.placement import match_points, places

Points = Fraction | int


class Deduction(NamedTuple):
    """What a player's penalties cost in one round."""

    hand_points: int = 0
    match_points: int = 0
    forfeit: bool = False


class SeatResult(NamedTuple):
    hand_points: int
    place: int
    match_points: Points
    # False for a player who forfeited.
    present: bool


def official_result(
    totals: Sequence[int], deductions: Sequence[Deduction | None], scale: Sequence[int]
) -> list[SeatResult]:
    """All in seat order. Whoever forfeits comes last, and keeps a loss but no gain."""
    cuts = [cut or _NONE for cut in deductions]
    points = [
        (min(total, 0) if cut.forfeit else total) - cut.hand_points
        for total, cut in zip(totals, cuts, strict=True)
    ]
    last = min(points) - 1
    placed = places([last if cut.forfeit else own for own, cut in zip(points, cuts, strict=True)])
    earned = _by_place(tuple(scale), tuple(placed))
    return [
        SeatResult(own, place, (0 if cut.forfeit else won) - cut.match_points, not cut.forfeit)
        for own, place, won, cut in zip(points, placed, earned, cuts, strict=True)
    ]


_NONE = Deduction()


@lru_cache(maxsize=4096)
def _by_place(scale: tuple[int, ...], placed: tuple[int, ...]) -> list[Points]:
    # Whole numbers stay integers, which add and sort many times faster than fractions.
    earned = match_points(scale, [-place for place in placed])
    return [int(points) if points.denominator == 1 else points for points in earned]

"""Match points 标准分, by place at the table. They are exact fractions."""

from collections.abc import Sequence
from fractions import Fraction


def usual_scale(table_size: int) -> list[int]:
    return {2: [2, 0], 3: [4, 2, 0], 4: [4, 2, 1, 0]}.get(table_size) or [
        *range(table_size - 1, -1, -1)
    ]


def bye_points(scale: Sequence[int]) -> Fraction:
    return Fraction(sum(scale), len(scale))


def places(totals: Sequence[int]) -> list[int]:
    """Equal totals share a place: 1, 2, 2, 4."""
    return [1 + sum(other > total for other in totals) for total in totals]


def match_points(scale: Sequence[int], totals: Sequence[int]) -> list[Fraction]:
    """Tied players share their places' points. A short table is scaled to the full table's mean."""
    offered = scale[: len(totals)]
    factor = bye_points(scale) / bye_points(offered)
    shared = (
        offered[place - 1 : place - 1 + totals.count(total)]
        for total, place in zip(totals, places(totals), strict=True)
    )
    return [factor * Fraction(sum(points), len(points)) for points in shared]

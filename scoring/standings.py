"""Standings: match points, then hand points, then the best single match, then first places."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple
from uuid import UUID

from scoring.placement import bye_points, match_points, places


class Sheet(NamedTuple):
    """One table's result, in seat order."""

    entries: Sequence[UUID]
    totals: Sequence[int]


@dataclass
class Standing:
    entry: UUID
    rank: int = 0
    match_points: Fraction = Fraction(0)
    first_places: int = 0
    byes: int = 0
    totals: list[int] = field(default_factory=list)

    @property
    def matches(self) -> int:
        return len(self.totals)

    @property
    def hand_points(self) -> int:
        return sum(self.totals)

    @property
    def best_match(self) -> int:
        return max(self.totals, default=0)

    @property
    def criteria(self) -> tuple[Fraction, int, int, int]:
        return self.match_points, self.hand_points, self.best_match, self.first_places


def standings(
    entries: Iterable[UUID], sheets: Iterable[Sheet], byes: Iterable[UUID], scale: Sequence[int]
) -> list[Standing]:
    """Players who are equal on every criterion share a rank, and keep the order of `entries`."""
    rows = {entry: Standing(entry) for entry in entries}
    for seated, totals in sheets:
        results = zip(seated, totals, match_points(scale, totals), places(totals), strict=True)
        for entry, total, points, place in results:
            rows[entry].totals.append(total)
            rows[entry].match_points += points
            rows[entry].first_places += place == 1
    for entry in byes:
        rows[entry].byes += 1
        rows[entry].match_points += bye_points(scale)
    ranked = sorted(rows.values(), key=lambda row: row.criteria, reverse=True)
    for place, row in enumerate(ranked):
        tied = place and row.criteria == ranked[place - 1].criteria
        row.rank = ranked[place - 1].rank if tied else place + 1
    return ranked

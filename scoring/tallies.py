"""Adding up rounds into each player's figures. All of them are exact."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, lru_cache
from math import lcm
from typing import NamedTuple

from scoring.official import Deduction, Points, SeatResult, official_result
from scoring.placement import bye_points

# After a result, every other table of the tournament is as it was.
_TABLES_KEPT = 16_384

# The arguments of `official_result`.
_Table = tuple[tuple[int, ...], tuple[Deduction | None, ...], tuple[int, ...]]


class TableTotals(NamedTuple):
    """One table's players and their totals before any penalty, in seat order."""

    entries: Sequence[int]
    totals: Sequence[int]


class RoundResult(NamedTuple):
    sheets: Sequence[TableTotals]
    byes: Collection[int]
    deductions: Mapping[int, Deduction]
    number: int = 0


@dataclass(slots=True)
class Tally:
    match_points: Points = 0
    hand_points: Points = 0
    best_match: int = 0
    first_places: int = 0
    opponents: Points = 0
    progressive: Points = 0
    matches: int = 0
    byes: int = 0
    met: list[int] = field(default_factory=list)
    # Each round's number, with the hand points and match points after it. First, what was carried.
    running: list[tuple[int, Points, Points]] = field(default_factory=list)

    def add_match(self, seat: SeatResult) -> None:
        points = seat.hand_points
        self.best_match = max(self.best_match, points) if self.matches else points
        self.matches += 1
        self.hand_points += points
        self.match_points += seat.match_points
        self.first_places += seat.present and seat.place == 1


def add_up(
    tallies: Mapping[int, Tally], rounds: Sequence[RoundResult], scale: Sequence[int]
) -> None:
    """Anyone who has no tally, such as a filler, takes a place at the table and nothing else.

    Match points are added as whole numbers of one small part, since fractions are ten times slower.
    """
    scale = tuple(scale)
    tables = [[_table(sheet, each.deductions, scale) for sheet in each.sheets] for each in rounds]
    parts = lcm(
        len(scale),
        *{tally.match_points.denominator for tally in tallies.values()},
        *{_denominator(table) for played in tables for table in played},
    )
    exact = cache(lambda count: Fraction(count, parts) if count % parts else count // parts)
    for tally in tallies.values():
        tally.running.append((0, tally.hand_points, tally.match_points))
        tally.match_points = int(tally.match_points * parts)
    for result, played in zip(rounds, tables, strict=True):
        _add_round(tallies, result, [_seats(table, parts) for table in played], scale, parts)
        for tally in tallies.values():
            tally.running.append((result.number, tally.hand_points, exact(tally.match_points)))
            if result.sheets:
                tally.progressive += tally.match_points
    for tally in tallies.values():
        # An empty seat, a filler or a bye counts as an opponent as good as the player.
        others = [tallies[other].match_points for other in tally.met if other in tallies]
        missing = (tally.matches + tally.byes) * (len(scale) - 1) - len(others)
        tally.opponents = exact(sum(others) + missing * tally.match_points)
    for tally in tallies.values():
        tally.match_points, tally.progressive = exact(tally.match_points), exact(tally.progressive)


def _add_round(
    tallies: Mapping[int, Tally],
    result: RoundResult,
    tables: Sequence[Sequence[SeatResult]],
    scale: Sequence[int],
    parts: int,
) -> None:
    seated = set()
    forfeits = {entry for entry, cut in result.deductions.items() if cut.forfeit}
    for (entries, _), seats in zip(result.sheets, tables, strict=True):
        for entry, seat in zip(entries, seats, strict=True):
            if tally := tallies.get(entry):
                seated.add(entry)
                tally.add_match(seat)
                tally.met += entries
                tally.met.remove(entry)
    # A bye counts from the round's first result, so that nobody leads before a card is played.
    for entry in result.byes if result.sheets else ():
        if (tally := tallies.get(entry)) and entry not in forfeits:
            tally.byes += 1
            tally.match_points += int(bye_points(scale) * parts)
    for entry, cut in result.deductions.items():
        if entry not in seated and (tally := tallies.get(entry)):
            tally.match_points -= cut.match_points * parts
            tally.hand_points -= cut.hand_points


def _table(sheet: TableTotals, cuts: Mapping[int, Deduction], scale: tuple[int, ...]) -> _Table:
    return tuple(sheet.totals), tuple(map(cuts.get, sheet.entries)), scale


@lru_cache(_TABLES_KEPT)
def _denominator(table: _Table) -> int:
    return lcm(*(seat.match_points.denominator for seat in official_result(*table)))


@lru_cache(_TABLES_KEPT)
def _seats(table: _Table, parts: int) -> list[SeatResult]:
    """With their match points counted in parts."""
    seats = official_result(*table)
    return [seat._replace(match_points=int(seat.match_points * parts)) for seat in seats]

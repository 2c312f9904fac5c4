"""Adding up rounds into each player's figures. All of them are exact."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from scoring.official import Deduction, Points, SeatResult, official_result
from scoring.placement import bye_points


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
    """Anyone who has no tally, such as a filler, takes a place at the table and nothing else."""
    for tally in tallies.values():
        tally.running.append((0, tally.hand_points, tally.match_points))
    for result in rounds:
        _add_round(tallies, result, scale)
        for tally in tallies.values():
            tally.running.append((result.number, tally.hand_points, tally.match_points))
            if result.sheets:
                tally.progressive += tally.match_points
    for tally in tallies.values():
        # An empty seat, a filler or a bye counts as an opponent as good as the player.
        others = [tallies[other].match_points for other in tally.met if other in tallies]
        missing = (tally.matches + tally.byes) * (len(scale) - 1) - len(others)
        tally.opponents = sum(others) + missing * tally.match_points


def _add_round(tallies: Mapping[int, Tally], result: RoundResult, scale: Sequence[int]) -> None:
    seated = set()
    forfeits = {entry for entry, cut in result.deductions.items() if cut.forfeit}
    for entries, totals in result.sheets:
        seats = official_result(totals, [*map(result.deductions.get, entries)], scale)
        for entry, seat in zip(entries, seats, strict=True):
            if tally := tallies.get(entry):
                seated.add(entry)
                tally.add_match(seat)
                tally.met += [other for other in entries if other != entry]
    # A bye counts from the round's first result, so that nobody leads before a card is played.
    for entry in result.byes if result.sheets else ():
        if (tally := tallies.get(entry)) and entry not in forfeits:
            tally.byes += 1
            tally.match_points += bye_points(scale)
    for entry, cut in result.deductions.items():
        if entry not in seated and (tally := tallies.get(entry)):
            tally.match_points -= cut.match_points
            tally.hand_points -= cut.hand_points

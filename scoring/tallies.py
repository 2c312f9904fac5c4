"""Adding up rounds into each player's figures. All of them are exact."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from scoring.placement import bye_points, match_points, places

Points = Fraction | int


class Sheet(NamedTuple):
    """One table's result, in seat order."""

    entries: Sequence[int]
    totals: Sequence[int]


class Deduction(NamedTuple):
    hand_points: int = 0
    match_points: int = 0
    forfeit: bool = False


class RoundResult(NamedTuple):
    sheets: Sequence[Sheet]
    byes: Collection[int]
    deductions: Mapping[int, Deduction]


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


def table_result(sheet: Sheet, deductions: Mapping[int, Deduction]) -> tuple[list[int], list[int]]:
    """Each seat's total and place once penalties are taken off. Whoever forfeits comes last."""
    cuts = [deductions.get(entry, Deduction()) for entry in sheet.entries]
    totals = [
        (min(total, 0) if cut.forfeit else total) - cut.hand_points
        for total, cut in zip(sheet.totals, cuts, strict=True)
    ]
    last = min(totals) - 1
    ordering = [last if cut.forfeit else total for total, cut in zip(totals, cuts, strict=True)]
    return totals, places(ordering)


def add_up(
    tallies: Mapping[int, Tally], rounds: Sequence[RoundResult], scale: Sequence[int]
) -> None:
    """Anyone who has no tally, such as a filler, takes a place at the table and nothing else."""
    for result in rounds:
        _add_round(tallies, result, tuple(scale))
        if result.sheets:
            for tally in tallies.values():
                tally.progressive += tally.match_points
    for tally in tallies.values():
        # An empty seat, a filler or a bye counts as an opponent as good as the player.
        others = [tallies[other].match_points for other in tally.met if other in tallies]
        missing = (tally.matches + tally.byes) * (len(scale) - 1) - len(others)
        tally.opponents = sum(others) + missing * tally.match_points


def _add_round(tallies: Mapping[int, Tally], result: RoundResult, scale: tuple[int, ...]) -> None:
    seated = set()
    forfeits = {entry for entry, cut in result.deductions.items() if cut.forfeit}
    for sheet in result.sheets:
        totals, placed = table_result(sheet, result.deductions)
        earned = _by_place(scale, tuple(placed))
        for entry, total, place, points in zip(sheet.entries, totals, placed, earned, strict=True):
            if tally := tallies.get(entry):
                seated.add(entry)
                tally.best_match = max(tally.best_match, total) if tally.matches else total
                tally.matches += 1
                tally.hand_points += total
                tally.met += [other for other in sheet.entries if other != entry]
                if entry not in forfeits:
                    tally.match_points += points
                    tally.first_places += place == 1
    # A bye counts from the round's first result, so that nobody leads before a card is played.
    for entry in result.byes if result.sheets else ():
        if (tally := tallies.get(entry)) and entry not in forfeits:
            tally.byes += 1
            tally.match_points += bye_points(scale)
    for entry, cut in result.deductions.items():
        if tally := tallies.get(entry):
            tally.match_points -= cut.match_points
            tally.hand_points -= 0 if entry in seated else cut.hand_points


@lru_cache(maxsize=4096)
def _by_place(scale: tuple[int, ...], placed: tuple[int, ...]) -> list[Points]:
    # Whole numbers stay integers, which add and sort many times faster than fractions.
    earned = match_points(scale, [-place for place in placed])
    return [int(points) if points.denominator == 1 else points for points in earned]

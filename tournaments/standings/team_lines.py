"""The team standings as people read them: each total beside the figures that add up to it."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from frame.numbers import decimal, places_for, signed
from frame.phrases import Phrase, phrase
from scoring.teams import TeamRow
from tournaments.domain.state import TournamentState
from tournaments.formats.stage_names import stage_name
from tournaments.ranking.standings import stages_for_all


class TeamLine(NamedTuple):
    team: str
    rank: int
    parted_by: str | None
    total: str
    hand_points: str
    # Each member's name and figure. One who is missing from a team has no name.
    parts: list[tuple[str, str]]


def team_lines(state: TournamentState, rows: Sequence[TeamRow]) -> list[TeamLine]:
    totals = [row.total for row in rows]
    places = max(places_for(totals), places_for(part for row in rows for part in row.parts))
    hand_places = places_for(row.hand_points for row in rows)

    def parts(row: TeamRow) -> list[tuple[str, str]]:
        names = (state.entrants[member.entry].label for member in row.counted)
        return [*zip_longest(names, (decimal(part, places) for part in row.parts), fillvalue="")]

    return [
        TeamLine(
            row.team,
            row.rank,
            row.parted_by,
            decimal(total, places),
            signed(row.hand_points, hand_places),
            parts(row),
        )
        for row, total in zip(rows, totals, strict=True)
    ]


def team_notes(state: TournamentState, rows: Sequence[TeamRow]) -> list[Phrase]:
    """What somebody who adds a total up needs to know."""
    rules, count, notes = state.regulations, stages_for_all(state), []
    if count < len(rules.stages):
        notes.append(
            phrase(
                "Members' points count up to the end of the %(stage)s, "
                "the last stage that everybody plays.",
                stage=stage_name(rules, count - 1),
            )
        )
    if any(100 % part.denominator for row in rows for part in row.parts):
        notes.append(phrase("Totals are added up exactly, and only then rounded."))
    return notes

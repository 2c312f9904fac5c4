"""Standings before they are saved, as text for the page and the API."""

import hashlib
from typing import Any

from django.utils.translation import gettext

from clubs.names.namesakes import describe
from clubs.rosters.previews import guess_as_text
from sheets.standings import Standings
from tournaments.past_events.commands import TypedStandings, rows_for
from tournaments.past_events.matching import MatchedRow
from tournaments.past_events.models import PastEvent


def preview_of(event: PastEvent, typed: TypedStandings) -> dict[str, Any]:
    standings = typed.standings
    return {
        "rows": [_row(at, row) for at, row in enumerate(rows_for(event, typed))],
        "refused": [
            {"row": each.place.row, "name": each.name, "message": each.cause.say(gettext)}
            for each in standings.refused
        ],
        "passed_over": standings.passed_over,
        "is_by_order": standings.is_by_order,
        "guesses": [guess_as_text("", "", each) for each in standings.guesses],
    }


def digest_of(standings: Standings) -> str:
    """Only rows that were seen are saved."""
    return hashlib.sha256(repr((standings.rows, standings.refused)).encode()).hexdigest()[:16]


def _row(index: int, row: MatchedRow) -> dict[str, Any]:
    points = row.listed.points
    return {
        "index": index,
        "rank": row.listed.rank,
        "name": row.details["name"],
        "unit": row.details["unit"],
        "points": None if points is None else f"{points.normalize():f}",
        "person": row.known.id if row.known else None,
        "is_settled": row.is_settled,
        "candidates": [
            {"person": each.id, "description": describe(each).say(gettext)}
            for each in row.candidates
        ],
        "notes": [each.say(gettext) for each in row.listed.person.doubts],
    }

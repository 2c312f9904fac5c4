"""A season as spreadsheets, and one person's seasons for their data export."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _

from clubs.rosters.downloads import download
from scoring.ratings.queries import ListedMember
from scoring.seasons.commands import SEASONS
from scoring.seasons.models import Season
from scoring.seasons.queries import standings_in, standings_of
from sheets.writing import Cell, ExportTable


def download_board(season: Season, board: str, kind: str) -> HttpResponse:
    if board not in BOARDS:
        raise Http404
    return download(season.name, BOARDS[board](season), kind)


def _leaderboard(season: Season) -> ExportTable:
    header = [_("Rank"), *_member_header(), _("Matches played"), _("Match points")]
    header += [_("Mean match points"), _("Hand points"), _("First places")]
    rows: list[list[Cell]] = [
        [rank, *_cells(member), t.matches, t.match_points, mean, t.hand_points, t.first_places]
        for rank, member, t, mean in standings_of(season).leaders
    ]
    return ExportTable(_("Leaderboard"), header, rows)


def _attendance(season: Season) -> ExportTable:
    """A column for each day, with the matches played on it."""
    results = standings_of(season)
    header = [*_member_header(), _("Days present"), *map(str, results.days)]
    rows: list[list[Cell]] = [
        [*_cells(member), len(days), *map(days.get, results.days)]
        for member, days in results.attendance
    ]
    return ExportTable(_("Attendance"), header, rows)


BOARDS = {"leaderboard": _leaderboard, "attendance": _attendance}


def personal_data(club: UUID, people: Sequence[UUID]) -> list[dict[str, Any]]:
    found = []
    for results in standings_in(club, list(SEASONS.of(club))):
        for member, days in results.attendance:
            if member.person.id in people:
                rank = next((row.rank for row in results.leaders if row.member == member), None)
                present = [*map(str, sorted(days))]
                found.append({"season": results.season.name, "rank": rank, "days": present})
    return found


def _member_header() -> list[str]:
    return [_("Member number"), _("Name"), _("Unit")]


def _cells(member: ListedMember) -> list[Cell]:
    return [member.number, member.person.name, member.unit]

from django.http import HttpResponse
from django.utils.translation import gettext as _

from clubs.rosters.downloads import download
from sheets.writing import Cell, ExportTable
from tournaments.series.models import Series
from tournaments.series.queries import standings_of


def download_series(series: Series, kind: str) -> HttpResponse:
    board = standings_of(series)
    titles = [tournament.title.text for tournament in board.tournaments]
    rows: list[list[Cell]] = [
        [rank, entrant.name, entrant.unit_name, total, *(r.points if r else None for r in results)]
        for rank, entrant, total, results in board.rows
    ]
    header = [_("Rank"), _("Name"), _("Unit"), _("Total"), *titles]
    return download(series.name, ExportTable(_("Leaderboard"), header, rows), kind)

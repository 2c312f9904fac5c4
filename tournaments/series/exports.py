from functools import partial

from django.http import HttpResponse
from django.utils.translation import gettext as _

from clubs.rosters.downloads import download
from frame.numbers import decimal
from sheets.writing import Cell, ExportTable
from tournaments.series.models import Series
from tournaments.series.queries import standings_of
from tournaments.series.standings import LegResult, SeriesRow


def download_series(series: Series, kind: str) -> HttpResponse:
    board = standings_of(series)
    titles = [leg.label for leg in board.tournaments]
    cell = partial(_cell, places=board.places)
    rows: list[list[Cell]] = [
        [row.rank, _name(row), row.entrant.unit_name, row.total, *map(cell, row.results)]
        for row in board.rows
    ]
    header = [_("Rank"), _("Name"), _("Unit"), _("Total"), *titles]
    return download(series.name, ExportTable(_("Leaderboard"), header, rows), kind)


def _name(row: SeriesRow) -> str:
    return f"{row.entrant.name} ({row.mark.say(_)})" if row.mark else row.entrant.name


def _cell(result: LegResult | None, places: int) -> Cell:
    """One that does not count is text, so that the row's numbers add up to its total."""
    if result and not result.counts:
        return _("Not counted: %(points)s") % {"points": decimal(result.points, places)}
    return result and result.points

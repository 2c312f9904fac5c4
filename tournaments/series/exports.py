from django.utils.translation import gettext as _

from sheets.writing import Cell, ExportTable
from tournaments.series.models import Series
from tournaments.series.queries import standings_of


def series_table(series: Series) -> ExportTable:
    board = standings_of(series)
    titles = [tournament.title.text for tournament in board.tournaments]
    rows: list[list[Cell]] = [
        [rank, entrant.name, entrant.unit_name, total, *(r.points if r else None for r in results)]
        for rank, entrant, total, results in board.rows
    ]
    return ExportTable(
        _("Leaderboard"), [_("Rank"), _("Name"), _("Unit"), _("Total"), *titles], rows
    )

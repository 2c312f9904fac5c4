from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from clubs.access.permissions import actor_of
from frame.paging import page_of
from ledger.long_requests import long_running
from scoring.leaderboards.views import LeaderboardPages
from tournaments.series.commands import SERIES
from tournaments.series.exports import download_series
from tournaments.series.forms import SeriesForm
from tournaments.series.queries import standings_of
from tournaments.series.standings import ADDS_UP

PAGES = LeaderboardPages(
    SERIES, SeriesForm, "series", "club_series", _("The series is removed. Its tournaments stay.")
)


@require_safe
def series(request: HttpRequest, series_id: UUID) -> HttpResponse:
    found = SERIES.get(actor_of(request.user), series_id)
    board, adds_up = standings_of(found), ADDS_UP[found.adds_up]
    rows = page_of(board.rows, request.GET.get("page"))
    return PAGES.show(
        request, found.club, "series", series=found, adds_up=adds_up, board=board, rows=rows
    )


@long_running
@require_safe
def series_file(request: HttpRequest, series_id: UUID, kind: str) -> HttpResponse:
    return download_series(SERIES.get(actor_of(request.user), series_id), kind)

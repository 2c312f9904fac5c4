from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from clubs.access.permissions import actor_of
from frame.paging import page_of
from ledger.feed.scopes import Scope
from ledger.feed.streams import live_page
from ledger.long_requests import long_running
from scoring.leaderboards.views import LeaderboardPages
from scoring.ratings.queries import is_behind
from scoring.ratings.scopes import of_ratings
from scoring.seasons import exports
from scoring.seasons.commands import SEASONS
from scoring.seasons.forms import SeasonForm
from scoring.seasons.leaderboard import RANKED_BY
from scoring.seasons.queries import standings_of

PAGES = LeaderboardPages(
    SEASONS, SeasonForm, "seasons", "seasons", _("The season is removed. Its matches stay.")
)


def _of_season(request: HttpRequest, season_id: UUID, **path: object) -> Scope:
    return of_ratings(request, SEASONS.get(actor_of(request.user), season_id).club)


@require_safe
@live_page(_of_season)
def season(request: HttpRequest, season_id: UUID, board: str) -> HttpResponse:
    found = SEASONS.get(actor_of(request.user), season_id)
    results = standings_of(found)
    rows = results.leaders if board == "leaderboard" else results.attendance
    return PAGES.show(
        request,
        found.club,
        board,
        behind=is_behind(found.club),
        season=found,
        ranked_by=RANKED_BY[found.ranked_by],
        results=results,
        rows=page_of(list[object](rows), request.GET.get("page")),
        board=board,
    )


@long_running
@require_safe
def season_file(request: HttpRequest, season_id: UUID, board: str, kind: str) -> HttpResponse:
    return exports.download_board(SEASONS.get(actor_of(request.user), season_id), board, kind)

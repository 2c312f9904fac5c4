from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import reverse
from django.views.decorators.http import require_safe

from gameplay.hand_search.pages import TEMPLATE, HandsPage
from ledger.feed.responses import cached_view
from ledger.long_requests import may_wait
from tournaments.hands.queries import scope_of
from tournaments.hands.scopes import of_hands
from tournaments.pages import TournamentPage


@login_not_required
@require_safe
@cached_view(of_hands)
def hands(request: HttpRequest, tournament_id: UUID) -> HttpResponseBase:
    return _page(request, tournament_id).respond()


@may_wait
@login_not_required
@require_safe
def hands_file(request: HttpRequest, tournament_id: UUID, kind: str) -> HttpResponseBase:
    return _page(request, tournament_id).respond(kind)


def _page(request: HttpRequest, tournament_id: UUID) -> HandsPage:
    page = TournamentPage(request, tournament_id)

    def show(context: dict[str, Any]) -> HttpResponse:
        return page.show(TEMPLATE, "hands", base="tournaments/tournament.html", **context)

    address = reverse("tournament_hands", args=[tournament_id])
    return HandsPage(request, scope_of(page.tournament), address, show)

"""An event's own page, and its standings for another website to frame."""

from collections.abc import Callable
from typing import Any, cast
from uuid import UUID

from csp.decorators import csp_replace
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from clubs.access.permissions import STRANGER, May, may_read
from frame.qr_codes import site_for_phones
from ledger.feed.responses import cached_view
from ledger.feed.streams import live_page
from tournaments import current, scopes
from tournaments.pages import TournamentPage
from tournaments.public.day import has_results
from tournaments.public.event import event_of
from tournaments.public.scopes import of_event
from tournaments.ranking.standings import standings

_ROWS_IN_A_FRAME = 100


@login_not_required
@require_safe
@cached_view(of_event)
@live_page(of_event)
def event(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id)
    return page.show("public/event.html", "event", event=event_of(page.snapshot))


@login_not_required
@require_safe
def embedded_standings(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    """The only page that may be framed, and only while any stranger may read it."""
    tournament = current.tournament_row(tournament_id)
    is_public = may_read(STRANGER, tournament.club, tournament.public)
    view: Callable[..., HttpResponse] = _framed_standings if is_public else _standings
    return view(request, tournament_id=tournament_id)


@require_safe
def website(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id, May.ORGANIZE)
    site = request.build_absolute_uri("/").rstrip("/")
    frame = {
        "address": site + reverse("embedded_standings", args=[tournament_id]),
        "title": page.tournament.title.text,
    }
    return page.show(
        "public/website.html",
        "event",
        api_address=f"{site}/api/v1/tournaments/{tournament_id}/leaderboard/",
        snippet=render_to_string("public/snippet.html", frame).strip(),
        is_local=not site_for_phones(request, ""),
    )


@cached_view(scopes.of_standings)
def _standings(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    """It is drawn without the request, so that it holds nothing of whoever is signed in."""
    snapshot = current.snapshot_of(tournament_id)
    state = snapshot.state
    rows = snapshot.once(standings, None) if has_results(state) else []
    context = {
        "tournament": snapshot.tournament,
        "state": state,
        "rows": rows[:_ROWS_IN_A_FRAME],
    }
    return HttpResponse(render_to_string("public/embedded_standings.html", context))


_framed_standings: Callable[..., Any] = xframe_options_exempt(
    csp_replace({"frame-ancestors": ["*"]})(cast(Any, _standings))
)

"""A phone remembers whose day it last showed, in a cookie for that tournament alone."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from ledger.feed.responses import is_refresh, wants_stream
from tournaments.hall.network import note_visitor
from tournaments.pages import TournamentPage

_COOKIE = "player"
_KEPT_FOR = timedelta(days=60)

View = Callable[..., HttpResponse]


def remembers_player(view: View) -> View:
    """It goes outside the view's cache, so that everybody shares one copy of the page."""

    @wraps(view)
    def remembering(request: HttpRequest, tournament_id: UUID, number: int) -> HttpResponse:
        response = view(request, tournament_id=tournament_id, number=number)
        # A tab that was left open must not undo forgetting.
        if not is_refresh(request) and not wants_stream(request):
            note_visitor(tournament_id, request.META.get("REMOTE_ADDR", ""))
            response.set_cookie(
                _COOKIE,
                str(number),
                max_age=_KEPT_FOR,
                path=reverse("event", args=[tournament_id]),
                secure=request.is_secure(),
                httponly=True,
                samesite="Lax",
            )
        return response

    return remembering


def skipped_if_remembered(search: View) -> View:
    """Until a search is asked for with `q`, a phone that remembers goes straight to its player."""

    @wraps(search)
    def skipping(request: HttpRequest, tournament_id: UUID, **path: Any) -> HttpResponse:
        kept = request.COOKIES.get(_COOKIE, "")
        is_opening = request.method == "GET" and not (is_refresh(request) or wants_stream(request))
        if kept and is_opening and "q" not in request.GET:
            entrants = TournamentPage(request, tournament_id).state.entrants
            if kept in map(str, entrants):
                return redirect("my_day", tournament_id, kept)
        return search(request, tournament_id=tournament_id, **path)

    return skipping


def forget_player(response: HttpResponse, tournament_id: UUID) -> HttpResponse:
    response.delete_cookie(_COOKIE, reverse("event", args=[tournament_id]), samesite="Lax")
    return response

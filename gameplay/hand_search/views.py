"""A club's list of hands. A player's is the club's, with that player as a filter."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from clubs.access.permissions import actor_of
from clubs.pages import club_context
from clubs.queries import club_for
from gameplay.hand_search.pages import TEMPLATE, HandsPage
from gameplay.hand_search.selection import Scope
from ledger.long_requests import may_wait


@require_safe
def club_hands(request: HttpRequest, club_id: UUID) -> HttpResponseBase:
    return _page(request, club_id).respond()


@may_wait
@require_safe
def club_hands_file(request: HttpRequest, club_id: UUID, kind: str) -> HttpResponseBase:
    return _page(request, club_id).respond(kind)


def _page(request: HttpRequest, club_id: UUID) -> HandsPage:
    actor = actor_of(request.user)
    club = club_for(actor, club_id)

    def show(context: dict[str, Any]) -> HttpResponse:
        around = club_context(actor, club, "hands") | {"base": "clubs/club.html"}
        return render(request, TEMPLATE, around | context)

    address = reverse("club_hands", args=[club_id])
    return HandsPage(request, Scope(club.id, club.name), address, show)

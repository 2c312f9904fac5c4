"""The desk itself, which a club and a tournament each show under their own heading."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.views.decorators.http import require_safe

from clubs.access import permissions
from clubs.access.permissions import May, actor_of
from clubs.pages import club_context
from clubs.queries import club_for
from gameplay.desk.queue import Queue
from gameplay.desk.scopes import of_club_desk, queue_at_club
from gameplay.matches import queries
from gameplay.matches.viewer import own_tables
from gameplay.models import Match
from ledger.feed.streams import live_page
from ledger.notes import LONGEST_REASON

# A club's tables go back for years.
_RECENT_MATCHES = 200


@require_safe
@live_page(of_club_desk)
def club_desk(request: HttpRequest, club_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    heading = club_context(actor, club_for(actor, club_id, May.REFEREE), "desk")
    return desk_page(
        request,
        club_id,
        queue_at_club(actor, club_id),
        Match.objects.filter(club=club_id, tournament=None),
        lambda context: render(request, "desk/club.html", heading | context),
    )


def desk_page(
    request: HttpRequest,
    club: UUID,
    queue: Queue,
    matches: QuerySet[Match],
    whole_page: Callable[[dict[str, Any]], HttpResponse],
) -> HttpResponse:
    """With `?live`, the queue alone."""
    actor = actor_of(request.user)
    context = {
        "queue": queue,
        "is_chief": permissions.may(actor, May.ORGANIZE, club),
        "longest_reason": LONGEST_REASON,
    }
    if "live" in request.GET:
        response = render(request, "desk/queue.html", context)
    else:
        recent = list(matches.order_by("-played_at", "table")[:_RECENT_MATCHES])
        aside = own_tables(actor, club, recent)
        fouls = queries.fouls_at([match for match in recent if match.stream not in aside])
        settled = [foul for foul in fouls if foul.match.confirmed or not foul.undecided]
        response = whole_page(context | {"fouls": settled, "stands_aside": bool(aside)})
    add_never_cache_headers(response)
    return response

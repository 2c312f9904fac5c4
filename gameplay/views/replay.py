"""Stepping through a match, and downloading its record."""

from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.timezone import localtime
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from clubs.access import actor_of
from gameplay import queries
from gameplay.queries import Sight
from gameplay.stepping import moment_of
from gameplay.views.sheet import match_context

RECORD_TYPE = "application/jsonl"


@login_not_required
@require_safe
def replay_start(request: HttpRequest, match_id: UUID) -> HttpResponse:
    sight = queries.sight_of(actor_of(request.user), match_id)
    if numbers := list(sight.open_hands):
        return redirect("replay", match_id, numbers[0], 1)
    return render(request, "gameplay/replay.html", match_context(sight, "replay"))


@login_not_required
@never_cache
@require_safe
def replay(request: HttpRequest, match_id: UUID, number: int, move: int = 0) -> HttpResponse:
    """Without `move`, the hand's last."""
    sight = queries.sight_of(actor_of(request.user), match_id)
    hand = sight.hand_numbered(number)
    move = move or len(hand.moves)
    if move > len(hand.moves):
        raise Http404
    rules = sight.match.rules
    places = [(n, m) for n, each in sight.open_hands.items() for m in range(1, len(each.moves) + 1)]
    here = places.index((number, move))

    def link(*place: int) -> str | None:
        return None if place == (number, move) else reverse("replay", args=[match_id, *place])

    context = {
        **match_context(sight, "replay"),
        "number": number,
        "numbers": list(sight.open_hands),
        "moment": moment_of(rules, hand, move, range(rules.seats)),
        "stepper": [
            ("first", _("Start"), link(number, 1)),
            ("previous", _("‹ Previous"), link(*places[max(here - 1, 0)])),
            ("next", _("Next ›"), link(*places[min(here + 1, len(places) - 1)])),
            ("last", _("End"), link(number, len(hand.moves))),
        ],
    }
    return render(request, "gameplay/replay.html", context)


@login_not_required
@never_cache
@require_safe
def download(request: HttpRequest, match_id: UUID) -> HttpResponse:
    return record_file(queries.sight_of(actor_of(request.user), match_id))


def record_file(sight: Sight) -> HttpResponse:
    match = sight.match
    played = localtime(match.played_at)
    place = f"r{match.round}-t{match.table}" if match.tournament else f"{played:%H%M}-{match.game}"
    name = f"{played:%Y-%m-%d}-{place}.paiju.jsonl"
    response = HttpResponse(sight.record(), content_type=f"{RECORD_TYPE}; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response

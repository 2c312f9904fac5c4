"""A club's past events, and one's standings."""

from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from clubs.access.permissions import May, actor_of, may
from clubs.models import Club
from clubs.pages import club_context, run_button
from clubs.queries import club_for
from frame.numbers import places_for
from frame.paging import page_of
from frame.phrases import phrase
from ledger.feed.responses import cached_view
from ledger.versions import Premise
from tournaments.past_events import commands, queries
from tournaments.past_events.models import PastEvent
from tournaments.past_events.scopes import of_past_event


@require_safe
def index(request: HttpRequest, club_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    context = club_context(actor, club_for(actor, club_id), "past_events")
    events = queries.past_events_of(club_id).annotate(players=Count("places__number"))
    context["events"] = page_of(events, request.GET.get("page"))
    return render(request, "past_events/list.html", context)


@login_not_required
@require_safe
@cached_view(of_past_event)
def past_event(request: HttpRequest, event_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    event = queries.past_event_to_read(actor, event_id)
    standings = queries.standings_in(event)
    points = [each.points for each in standings if each.points is not None]
    may_organize = may(actor, May.ORGANIZE, event.club)
    context = {
        "event": event,
        "club": Club.objects.get(id=event.club),
        "rows": page_of(standings, request.GET.get("page")),
        "has_points": bool(points),
        "has_units": any(each.unit for each in standings),
        "places": places_for(points),
        "is_in_club": may(actor, May.SEE_CLUB, event.club),
        "may_organize": may_organize,
        "premises": premises_of(event) if may_organize else (),
    }
    return render(request, "past_events/event.html", context)


@require_POST
def publish(request: HttpRequest, event_id: UUID) -> HttpResponse:
    actor, public = actor_of(request.user), request.POST.get("public") == "yes"
    queries.past_event_to_change(actor, event_id)
    run_button(
        request,
        lambda ctx: commands.publish_past_event(ctx, event_id, public),
        _("Anyone with this page's address can now see it.") if public else _("Saved."),
        lambda: premises_of(queries.past_event_to_change(actor, event_id)),
    )
    return redirect("past_event", event_id)


@require_POST
def remove(request: HttpRequest, event_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    club = club_for(actor, get_object_or_404(PastEvent, id=event_id).club, May.ORGANIZE)
    run_button(
        request,
        lambda ctx: commands.remove_past_event(ctx, event_id),
        _("The tournament is removed."),
        lambda: premises_of(PastEvent.objects.get(id=event_id)),
    )
    return redirect("past_events", club.id)


def premises_of(event: PastEvent) -> list[Premise]:
    """With the names, so that an old tab can't type an erased one in again."""
    places = [repr(each) for each in queries.standings_in(event)]
    return [
        Premise(phrase("Tournament name"), event.title),
        Premise(phrase("Date"), event.day.isoformat()),
        Premise(phrase("Final standings"), "", [event.game, *places]),
    ]

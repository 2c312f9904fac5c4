"""Asking what the organizer has, showing the plans that fit, and repeating an earlier event."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.access.permissions import May, actor_of
from clubs.pages import club_context, posted
from clubs.queries import club_for
from frame.refusals import Refused
from gameplay.catalogue.option_fields import options_chosen
from tournaments import queries
from tournaments.planning import commands, wording
from tournaments.planning.forms import NeedsForm, PlannedForm, TitleForm
from tournaments.planning.needs import Needs, needs_from
from tournaments.planning.next_title import next_title
from tournaments.planning.planner import Plan, plans_for

_EARLIER_OFFERED = 3


def plan(request: HttpRequest, club_id: UUID) -> HttpResponse:
    """The numbers are in the address, so Back and a bookmark keep them."""
    actor = actor_of(request.user)
    context = club_context(actor, club_for(actor, club_id, May.ORGANIZE), "tournaments")
    is_asked = "players" in request.GET and "change" not in request.GET
    form = NeedsForm(request.GET) if is_asked else NeedsForm(initial=request.GET.dict())
    if form.is_valid():
        try:
            needs = needs_from(**form.cleaned_data)
            return _choose(request, club_id, needs, plans_for(needs), context)
        except Refused as refusal:
            form.add_error(None, refusal.say(_))
    earlier = queries.tournaments().filter(club=club_id)[:_EARLIER_OFFERED]
    context |= {"form": form, "earlier": earlier}
    return render(request, "planning/needs.html", context, status=form.status)


def _choose(
    request: HttpRequest, club_id: UUID, needs: Needs, plans: list[Plan], context: dict[str, Any]
) -> HttpResponse:
    chosen = next((each for each in plans if each.shape.id == request.GET.get("plan")), plans[0])
    form = PlannedForm(posted(request), game=needs.game)
    if made := form.run(
        actor_of(request.user),
        lambda ctx, data: commands.create_from_plan(
            ctx,
            club_id,
            chosen,
            data["title"],
            data["public"],
            data["first_day"],
            options_chosen(needs.game, data),
        ),
    ):
        return redirect("entries", made["id"])
    context |= {
        "form": form,
        "needs": needs,
        "opens": wording.clock_time(needs.hours.start),
        "closes": wording.clock_time(needs.hours.end),
        "plans": [(each.shape, wording.summary_of(each)) for each in plans],
        "chosen": chosen.shape,
        "timetable": wording.timetable_rows(chosen, _),
        "assumptions": wording.assumptions_of(chosen, needs),
    }
    return render(request, "planning/plans.html", context, status=form.status)


def repeat(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    earlier = queries.tournament_for(actor, tournament_id, May.ORGANIZE)
    title = next_title(earlier.title.text, timezone.localdate().year)
    form = TitleForm(posted(request), initial={"title": title})
    if made := form.run(
        actor, lambda ctx, data: commands.repeat_tournament(ctx, tournament_id, data["title"])
    ):
        messages.success(request, _("Copied. Give the new date, and check the texts for old ones."))
        return redirect("particulars", made["id"])
    context = club_context(actor, club_for(actor, earlier.club), "tournaments")
    context |= {"form": form, "earlier": earlier}
    return render(request, "planning/repeat.html", context, status=form.status)

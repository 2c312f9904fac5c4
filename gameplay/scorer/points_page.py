"""The pad's form for points, as a page that needs no JavaScript."""

from functools import partial
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from clubs.pages import posted
from gameplay.events import OPEN_OUTCOMES
from gameplay.matches import premises
from gameplay.scorer.commands import record_points
from gameplay.scorer.pad import Pad
from gameplay.scoresheet.forms import PointsForm
from gameplay.scoresheet.views import match_context, viewer_for


def points(request: HttpRequest, match_id: UUID) -> HttpResponse:
    viewer = viewer_for(request, match_id)
    form = PointsForm(posted(request), viewer, rests_on=partial(premises.of_hands, match_id))
    if form.run(viewer.actor, lambda ctx, data: record_points(ctx, Pad(viewer), form.move())):
        messages.success(request, _("The points are recorded."))
        return redirect("points", match_id)
    hands = viewer.hands()
    in_progress = bool(hands) and hands[-1].outcome in OPEN_OUTCOMES
    context = {
        **match_context(viewer, "points"),
        "form": form,
        # What was typed before the totals came is still given back.
        "shows_form": form.is_bound or not viewer.match.by_totals,
        "in_progress": in_progress,
        "number": len(hands) + (not in_progress),
        "hands": hands,
    }
    return render(request, "scorer/points.html", context, status=form.status)

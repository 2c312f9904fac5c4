"""Entering points and uploading a record: the two ways to record that need no JavaScript."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from clubs.access.permissions import actor_of
from clubs.pages import posted
from gameplay.matches import commands, queries
from gameplay.scoresheet import forms
from gameplay.scoresheet.views import match_context


def points(request: HttpRequest, match_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    view = queries.referee_view(actor, match_id)
    form = forms.PointsForm(
        posted(request), rules=view.match.rules, names=view.names, initial={"expected": view.seq}
    )
    if form.run(actor, lambda ctx, data: commands.record_move(ctx, match_id, form.move())):
        messages.success(request, _("The points are recorded."))
        return redirect("points", match_id)
    hands = view.hands()
    in_progress = bool(hands) and hands[-1].outcome == "unfinished"
    context = {
        **match_context(view, "points"),
        "form": form,
        "in_progress": in_progress,
        "number": len(hands) + (not in_progress),
        "hands": hands,
    }
    return render(request, "scoresheet/points.html", context, status=form.status)


def upload(request: HttpRequest, match_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    view = queries.referee_view(actor, match_id)
    form = forms.UploadForm(posted(request), request.FILES or None)
    if answer := form.run(
        actor, lambda ctx, data: commands.upload_record(ctx, match_id, form.content())
    ):
        messages.success(request, _("Added: %(hands)s hands, %(events)s events.") % answer)
        if answer["skipped"]:
            told = _(
                "Its first %(skipped)s events were already in the match, and were not added again."
            )
            messages.warning(request, told % answer)
        return redirect("match", match_id)
    context = {**match_context(view, "upload"), "form": form}
    return render(request, "scoresheet/upload.html", context, status=form.status)

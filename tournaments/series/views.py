from uuid import UUID

from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from clubs.access.permissions import May, actor_of
from clubs.pages import club_context, posted
from clubs.queries import club_for
from clubs.rosters.downloads import download
from tournaments.queries import tournaments
from tournaments.series import commands
from tournaments.series.exports import series_table
from tournaments.series.forms import SeriesForm
from tournaments.series.queries import series_for, series_of, standings_of
from tournaments.series.standings import ADDS_UP


@require_safe
def club_series(request: HttpRequest, club_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    context = {
        **club_context(actor, club_for(actor, club_id), "series"),
        "all_series": series_of(club_id),
    }
    return render(request, "series/all.html", context)


def new_series(request: HttpRequest, club_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    club = club_for(actor, club_id, May.ORGANIZE)
    form = SeriesForm(posted(request), tournaments=tournaments().filter(club=club_id))
    if made := form.run(actor, lambda ctx, data: commands.create_series(ctx, club_id, form.plan())):
        return redirect("series", made["id"])
    context = {**club_context(actor, club, "series"), "form": form}
    return render(request, "series/plan.html", context, status=form.status)


def change_series(request: HttpRequest, series_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    found = series_for(actor, series_id, May.ORGANIZE)
    own = tournaments().filter(club=found.club)
    form = SeriesForm(posted(request), tournaments=own, initial=model_to_dict(found))
    if form.run(actor, lambda ctx, data: commands.amend_series(ctx, series_id, form.plan())):
        messages.success(request, _("Saved."))
        return redirect("series", series_id)
    club = club_for(actor, found.club)
    context = {**club_context(actor, club, "series"), "form": form, "series": found}
    return render(request, "series/plan.html", context, status=form.status)


@require_POST
def remove_series(request: HttpRequest, series_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    club = series_for(actor, series_id).club
    commands.remove_series(actor, series_id)
    messages.success(request, _("The series is removed. Its tournaments stay."))
    return redirect("club_series", club)


@require_safe
def series(request: HttpRequest, series_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    found = series_for(actor, series_id)
    context = {
        **club_context(actor, club_for(actor, found.club), "series"),
        "series": found,
        "adds_up": ADDS_UP[found.adds_up],
        "board": standings_of(found),
    }
    return render(request, "series/series.html", context)


@require_safe
def series_file(request: HttpRequest, series_id: UUID, kind: str) -> HttpResponse:
    found = series_for(actor_of(request.user), series_id)
    return download(found.name, series_table(found), kind)

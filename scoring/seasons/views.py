from uuid import UUID

from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from clubs.access.permissions import May, actor_of
from clubs.pages import club_context, posted
from clubs.queries import club_for
from clubs.rosters.downloads import download
from gameplay.catalogue.enabled_games import offered_games
from gameplay.rules.registry import GAMES
from scoring.ratings.queries import is_behind
from scoring.seasons import commands, exports
from scoring.seasons.forms import SeasonForm
from scoring.seasons.leaderboard import RANKED_BY
from scoring.seasons.queries import Results, season_for, seasons_of


@require_safe
def seasons(request: HttpRequest, club_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    context = {
        **club_context(actor, club_for(actor, club_id), "seasons"),
        "seasons": [(each, GAMES[each.game]) for each in seasons_of(club_id)],
        "today": timezone.localdate(),
    }
    return render(request, "seasons/seasons.html", context)


def new_season(request: HttpRequest, club_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    club = club_for(actor, club_id, May.ORGANIZE)
    today = timezone.localdate()
    initial = {"first_day": today, "last_day": today.replace(month=12, day=31)}
    form = SeasonForm(posted(request), games=offered_games(), initial=initial)
    if answer := form.run(
        actor, lambda ctx, data: commands.create_season(ctx, club_id, form.plan())
    ):
        return redirect("season", answer["id"])
    context = {**club_context(actor, club, "seasons"), "form": form}
    return render(request, "seasons/plan.html", context, status=form.status)


def change_season(request: HttpRequest, season_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    found = season_for(actor, season_id, May.ORGANIZE)
    games = [*offered_games(), GAMES[found.game]]
    form = SeasonForm(posted(request), games=games, initial=model_to_dict(found))
    if form.run(actor, lambda ctx, data: commands.amend_season(ctx, season_id, form.plan())):
        messages.success(request, _("Saved."))
        return redirect("season", season_id)
    club = club_for(actor, found.club)
    context = {**club_context(actor, club, "seasons"), "form": form, "season": found}
    return render(request, "seasons/plan.html", context, status=form.status)


@require_POST
def remove_season(request: HttpRequest, season_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    club = season_for(actor, season_id).club
    commands.remove_season(actor, season_id)
    messages.success(request, _("The season is removed. Its matches stay."))
    return redirect("seasons", club)


@require_safe
def season(request: HttpRequest, season_id: UUID, board: str) -> HttpResponse:
    actor = actor_of(request.user)
    found = season_for(actor, season_id)
    context = {
        **club_context(actor, club_for(actor, found.club), "seasons"),
        "behind": is_behind(found.club),
        "season": found,
        "game": GAMES[found.game],
        "ranked_by": RANKED_BY[found.ranked_by],
        "results": Results(found),
        "board": board,
    }
    return render(request, f"seasons/{board}.html", context)


@require_safe
def season_file(request: HttpRequest, season_id: UUID, board: str, kind: str) -> HttpResponse:
    found = season_for(actor_of(request.user), season_id)
    return download(found.name, exports.table_of(found, board), kind)

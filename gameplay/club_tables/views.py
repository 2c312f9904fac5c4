"""A club's tables outside any tournament."""

from functools import partial
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from clubs.access.permissions import May, actor_of
from clubs.models import LONGEST_NAME
from clubs.pages import club_context, posted, run_button
from clubs.queries import club_for, members_of
from gameplay.catalogue.enabled_games import offered_games, offered_or_404
from gameplay.club_tables import commands, suggestions
from gameplay.club_tables.forms import TableForm, ticked_people
from gameplay.matches import premises
from gameplay.models import Match
from gameplay.scoresheet.views import viewer_for
from ledger.store import Answer, CommandContext


@require_safe
def tables(request: HttpRequest, club_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    club = club_for(actor, club_id)
    page, listed = commands.tables_of(club_id, request.GET.get("page"))
    games, last = offered_games(), suggestions.last_table(club_id)
    context = {
        **club_context(actor, club, "tables"),
        "games": games,
        "last_game": next((game for game in games if last and game.id == last.game), None),
        "page": page,
        "tables": listed,
    }
    return render(request, "club_tables/club_tables.html", context)


def new_table(request: HttpRequest, club_id: UUID, game_id: str) -> HttpResponse:
    """The address may give `people`, `rated` and a search `q`. The rest is as at the last table."""
    actor = actor_of(request.user)
    club = club_for(actor, club_id, May.REFEREE)
    game = offered_or_404(game_id)
    initial = TableForm.initial_of(suggestions.usual_scoring(club_id, game))
    initial["rated"] = request.GET.get("rated") != "False"
    form = TableForm(posted(request), game=game, initial=initial)
    people = ticked_people(posted(request) or request.GET)

    def start(ctx: CommandContext, data: dict[str, Any]) -> Answer:
        options, depth, hands = form.scoring()
        plan = options, hands, data["rated"], data["played_at"], depth
        return commands.start_table(ctx, club_id, game.id, people, *plan)

    if answer := form.run(actor, start):
        return redirect("pad", answer["id"])
    query = request.GET.get("q", "")[:LONGEST_NAME]
    context = {
        **club_context(actor, club, "tables"),
        "game": game,
        "most_seats": max(game.seats),
        "form": form,
        "query": query,
        "offer": suggestions.players_to_offer(club_id, people, query),
        "too_few": members_of(club_id).count() < min(game.seats),
    }
    return render(request, "club_tables/new_table.html", context, status=form.status)


@require_POST
def cancel_table(request: HttpRequest, match_id: UUID) -> HttpResponse:
    club = viewer_for(request, match_id).match.club
    run_button(
        request,
        lambda ctx: commands.cancel_table(ctx, match_id),
        _("The table is removed."),
        partial(premises.of_result, match_id),
    )
    if Match.objects.filter(stream=match_id).exists():
        return redirect("match", match_id)
    return redirect("club_tables", club)

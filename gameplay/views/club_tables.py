"""A club's tables outside any tournament."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from clubs.access import May, actor_of
from clubs.pages import posted, press
from clubs.queries import club_for, members_of
from clubs.views import club_context
from gameplay import club_tables
from gameplay.club_forms import TableForm
from gameplay.models import Match
from gameplay.offered import offered_games, offered_or_404
from gameplay.option_fields import options_chosen
from gameplay.queries import match_to_referee
from ledger.store import Answer, Call


@require_safe
def tables(request: HttpRequest, club_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    club = club_for(actor, club_id)
    page, listed = club_tables.tables_of(club_id, request.GET.get("page"))
    context = {
        **club_context(actor, club, "tables"),
        "games": offered_games(),
        "page": page,
        "tables": listed,
    }
    return render(request, "gameplay/club_tables.html", context)


def new_table(request: HttpRequest, club_id: UUID, game_id: str) -> HttpResponse:
    actor = actor_of(request.user)
    club = club_for(actor, club_id, May.REFEREE)
    game, members = offered_or_404(game_id), members_of(club_id)
    form = TableForm(posted(request), game=game, members=members)

    def start(call: Call, data: dict[str, Any]) -> Answer:
        options = options_chosen(game, data)
        return club_tables.start_table(
            call, club_id, game.id, form.people(), options, data["hands"], data["rated"]
        )

    if answer := form.run(actor, start):
        return redirect("pad", answer["id"])
    context = {
        **club_context(actor, club, "tables"),
        "game": game,
        "form": form,
        "too_few": len(members) < min(game.seats),
    }
    return render(request, "gameplay/new_table.html", context, status=form.status)


@require_POST
def cancel_table(request: HttpRequest, match_id: UUID) -> HttpResponse:
    club = match_to_referee(actor_of(request.user), match_id).club
    press(
        request, lambda call: club_tables.cancel_table(call, match_id), _("The table is removed.")
    )
    if Match.objects.filter(stream=match_id).exists():
        return redirect("match", match_id)
    return redirect("club_tables", club)

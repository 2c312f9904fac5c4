from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from clubs import access
from clubs.access import May, actor_of
from clubs.models import Club
from clubs.pages import posted, press
from clubs.queries import club_for, clubs_of, members_of
from clubs.views import club_context
from gameplay.forms import ReasonForm
from gameplay.queries import fouls_of_tournament
from gameplay.rules.registry import DEFAULT_GAME, GAMES
from tournaments import commands, queries
from tournaments.forms import DrawForm, EntriesForm, TournamentForm
from tournaments.models import Tournament


@login_not_required
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    clubs = list(clubs_of(actor_of(request.user)))
    shown = queries.tournaments().filter(Q(public=True) | Q(club__in=[club.id for club in clubs]))
    context = {
        "clubs": clubs,
        "tournaments": shown[:30],
        "invented": Club.objects.filter(invented=True).values_list("id", flat=True),
        "games": GAMES.values(),
        "emblem_game": DEFAULT_GAME,
    }
    return render(request, "tournaments/home.html", context)


@require_safe
def club(request: HttpRequest, club_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    context = {
        **club_context(actor, club_for(actor, club_id), "tournaments"),
        "tournaments": queries.tournaments().filter(club=club_id),
    }
    return render(request, "tournaments/club.html", context)


def new_tournament(request: HttpRequest, club_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    found = club_for(actor, club_id, May.ORGANIZE)
    game = GAMES.get(request.GET.get("game", DEFAULT_GAME.id))
    if game is None:
        raise Http404
    form = TournamentForm(posted(request), game=game)
    if answer := form.run(
        actor,
        lambda call, data: commands.create_tournament(
            call, club_id, data["title"], form.regulations(), data["public"]
        ),
    ):
        return redirect("entries", answer["id"])
    context = {**club_context(actor, found, "tournaments"), "form": form}
    return render(request, "tournaments/new.html", context, status=form.status)


@login_not_required
def rounds(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    tournament = _read_or_change(request, tournament_id)
    form = DrawForm(posted(request))
    if form.run(
        actor,
        lambda call, data: commands.draw_round(call, tournament_id, data["number"], data["seed"]),
    ):
        return redirect("tournament", tournament_id)
    drawn = queries.seated_rounds(tournament_id)
    context = {
        **_context(actor, tournament, "rounds"),
        "rounds": drawn[::-1],
        "next_round": len(drawn) + 1,
        "still_out": sum(not table.match.confirmed for each in drawn for table in each.tables),
        "players": queries.entries_of(tournament_id).filter(withdrawn=False).count(),
        "form": form,
    }
    return render(request, "tournaments/rounds.html", context, status=form.status)


@login_not_required
def entries(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    tournament = _read_or_change(request, tournament_id)
    entered = queries.entries_of(tournament_id)
    members = members_of(tournament.club)
    if request.method != "POST":
        members = members.exclude(person__in=entered.filter(withdrawn=False).values("person"))
    form = EntriesForm(posted(request), members=members)
    if answer := form.run(
        actor, lambda call, data: commands.enter_players(call, tournament_id, data["people"])
    ):
        messages.success(
            request, _("Players entered: %(count)s.") % {"count": len(answer["entries"])}
        )
        return redirect("entries", tournament_id)
    context = {**_context(actor, tournament, "entries"), "entries": entered, "form": form}
    return render(request, "tournaments/entries.html", context, status=form.status)


@login_not_required
@require_safe
def leaderboard(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    tournament = _read_or_change(request, tournament_id)
    context = {
        **_context(actor, tournament, "leaderboard"),
        "board": queries.leaderboard(tournament),
    }
    return render(request, "tournaments/leaderboard.html", context)


@require_safe
def fouls(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    tournament = queries.tournament_for(actor, tournament_id, May.REFEREE)
    context = {**_context(actor, tournament, "fouls"), "fouls": fouls_of_tournament(tournament_id)}
    return render(request, "tournaments/fouls.html", context)


@login_not_required
def regulations(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    tournament = _read_or_change(request, tournament_id)
    game, locked = tournament.game, queries.rounds_of(tournament_id).exists()
    initial = TournamentForm.initial_of(tournament)
    form = TournamentForm(posted(request), game=game, locked=locked, initial=initial)
    if form.run(
        actor,
        lambda call, data: commands.amend_tournament(
            call, tournament_id, data["title"], form.regulations(), data["public"]
        ),
    ):
        messages.success(request, _("Saved."))
        return redirect("regulations", tournament_id)
    chosen = tournament.regulations.options
    context = {
        **_context(actor, tournament, "regulations"),
        "options": [(option.label, option.describe(chosen[option.key])) for option in game.options],
        "form": form,
        "locked": locked,
    }
    return render(request, "tournaments/regulations.html", context, status=form.status)


@require_POST
def withdraw(request: HttpRequest, tournament_id: UUID, entry_id: UUID) -> HttpResponse:
    done = _("The player has withdrawn, and is left out of later draws.")
    press(request, lambda call: commands.withdraw_player(call, tournament_id, entry_id), done)
    return redirect("entries", tournament_id)


@require_POST
def cancel_round(request: HttpRequest, tournament_id: UUID, number: int) -> HttpResponse:
    done = _("The round is taken back.")
    press(request, lambda call: commands.cancel_round(call, tournament_id, number), done)
    return redirect("tournament", tournament_id)


@require_POST
def finish(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    done = _("The tournament is finished.")
    press(request, lambda call: commands.finish_tournament(call, tournament_id), done)
    return redirect("leaderboard", tournament_id)


def reopen(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    queries.tournament_for(actor, tournament_id, May.ORGANIZE)
    form = ReasonForm(posted(request))
    if form.run(
        actor, lambda call, data: commands.reopen_tournament(call, tournament_id, data["reason"])
    ):
        return redirect("tournament", tournament_id)
    context = {"form": form, "title": _("Reopen the tournament")}
    return render(request, "frame/form_page.html", context, status=form.status)


def _read_or_change(request: HttpRequest, tournament_id: UUID) -> Tournament:
    if request.method == "POST":
        return queries.tournament_for(actor_of(request.user), tournament_id, May.ORGANIZE)
    return queries.tournament_to_read(actor_of(request.user), tournament_id)


def _context(actor: str, tournament: Tournament, tab: str) -> dict[str, Any]:
    may_organize = access.may(actor, May.ORGANIZE, tournament.club)
    return {
        "tournament": tournament,
        "club": Club.objects.get(id=tournament.club),
        "tab": tab,
        "is_referee": access.may(actor, May.REFEREE, tournament.club),
        "may_organize": may_organize,
        "may_run": may_organize and not tournament.fingerprint,
    }

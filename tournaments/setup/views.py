"""A club's tournaments, a new one, and a tournament's regulations."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from msgspec.structs import replace

from clubs.access.permissions import May, actor_of
from clubs.pages import club_context, posted
from clubs.queries import club_for
from frame.paging import page_of
from frame.phrases import phrase
from gameplay.catalogue.enabled_games import offered_games, offered_or_404
from gameplay.scoresheet.forms import ReasonForm
from ledger.feed.responses import cached_view
from ledger.forms import CommandForm
from ledger.versions import Premise
from scoring.standings import CRITERIA
from scoring.teams import TEAM_METHODS
from tournaments import premises, queries
from tournaments.domain.regulations import CARRIES
from tournaments.formats.regulations import describe_stage
from tournaments.formats.stage_names import stage_name
from tournaments.models import Tournament
from tournaments.pages import TournamentPage
from tournaments.results.queries import with_days
from tournaments.scopes import of_tournament
from tournaments.setup import commands
from tournaments.setup.forms import TournamentForm
from tournaments.setup.presets import PRESETS

_TOURNAMENTS_A_PAGE = 24


@require_safe
def club(request: HttpRequest, club_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    context = club_context(actor, club_for(actor, club_id), "tournaments")
    held = queries.tournaments().filter(club=club_id)
    page = page_of(held, request.GET.get("page"), _TOURNAMENTS_A_PAGE)
    context |= {"page": page, "tournaments": with_days(page)}
    return render(request, "setup/club.html", context)


def new_tournament(request: HttpRequest, club_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    found = club_for(actor, club_id, May.ORGANIZE)
    games = offered_games()
    game = offered_or_404(request.GET.get("game", games[0].id))
    preset = request.GET.get("preset", next(iter(PRESETS)))
    if preset not in PRESETS:
        raise Http404
    rules = PRESETS[preset].for_game(game)
    # Defaults that follow other choices stay empty, so that they go on following them.
    initial = TournamentForm.initial_of(replace(rules, options={}, match_points=[]))
    form = TournamentForm(posted(request), game=game, initial=initial)
    if answer := form.run(
        actor,
        lambda ctx, data: commands.create_tournament(
            ctx, club_id, data["title"], form.regulations(), data["public"], sign_up_publishes=True
        ),
    ):
        return redirect("entries", answer["id"])
    context = {
        **club_context(actor, found, "tournaments"),
        "form": form,
        "games": games,
        "presets": [(key, each, each.takes(game)) for key, each in PRESETS.items()],
        "preset": preset,
    }
    return render(request, "setup/new.html", context, status=form.status)


@login_not_required
@cached_view(of_tournament)
def regulations(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id)
    tournament = page.tournament

    def stored(state: object) -> dict[str, Any]:
        now = page.read_tournament()
        own = {"title": now.title.text, "public": now.public}
        return TournamentForm.initial_of(now.regulations) | own

    form = page.form(
        "amend",
        TournamentForm,
        game=tournament.game,
        locked=bool(page.state.rounds),
        stored=stored,
    )
    if page.run(
        form,
        lambda ctx, data: commands.amend_tournament(
            ctx,
            tournament_id,
            data["title"],
            form.regulations(),
            data["public"],
            sign_up_publishes=True,
        ),
    ):
        messages.success(request, _("Saved."))
        return page.to("regulations")
    if page.submit("remove", CommandForm, commands.remove_tournament, rests_on=premises.of_rounds):
        messages.success(request, _("The tournament is removed."))
        return redirect("club", tournament.club)
    return page.show(
        "setup/regulations.html",
        "regulations",
        is_offered=tournament.game in offered_games(),
        **regulations_context(tournament),
    )


def regulations_context(tournament: Tournament) -> dict[str, Any]:
    """The regulations in words, for their page and for the printed programme."""
    rules = tournament.regulations
    return {
        "rules": rules,
        "stages": [
            (stage_name(rules, number), describe_stage(stage), CARRIES[stage.carry])
            for number, stage in enumerate(rules.stages)
        ],
        "criteria": [CRITERIA[name] for name in rules.criteria],
        "team_method": TEAM_METHODS[rules.team_method],
        "options": [(o.label, o.describe(rules.options[o.key])) for o in tournament.game.options],
    }


def reopen(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id, May.ORGANIZE)

    def rests_on(state: object) -> list[Premise]:
        fingerprint = page.read_tournament().fingerprint
        return [Premise(phrase("Fingerprint"), fingerprint[:8])]

    if page.submit("only", ReasonForm, commands.reopen_tournament, rests_on=rests_on):
        return page.to("control")
    advice = _(
        "Finishing it again gives a new fingerprint, so results and archives that are already "
        "printed or published will no longer match."
    )
    return page.show("tournaments/action.html", "", title=_("Reopen the tournament"), advice=advice)

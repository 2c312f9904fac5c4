"""The front page, and a round's seating."""

from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from clubs.access.permissions import actor_of
from clubs.models import ClosedClub, Club
from clubs.queries import roles_of
from gameplay.catalogue.enabled_games import offered_games
from ledger.feed.responses import cached_view
from tournaments import premises, queries, steady_time
from tournaments.formats.regulations import describe_stage
from tournaments.pages import TournamentPage
from tournaments.results.queries import dates_of
from tournaments.rounds.draw_quality import report_on
from tournaments.rounds.drawing import draw_request
from tournaments.rounds.seating import tables_of
from tournaments.scopes import of_tournament


@login_not_required
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    clubs = roles_of(actor_of(request.user))
    shown = queries.tournaments().filter(Q(public=True) | Q(club__in=[p.club.id for p in clubs]))
    closed = ClosedClub.objects.values_list("stream", flat=True)
    context = {
        "clubs": clubs,
        "closed": closed,
        "tournaments": shown.exclude(club__in=closed)[:30],
        "invented": Club.objects.filter(invented=True).values_list("id", flat=True),
        "emblem_game": offered_games()[0],
    }
    return render(request, "public/home.html", context)


@login_not_required
@require_safe
@cached_view(of_tournament)
def seating(request: HttpRequest, tournament_id: UUID, number: int | None = None) -> HttpResponse:
    page = TournamentPage(request, tournament_id)
    state = page.state
    if number is None and not state.rounds:
        return page.show("public/rounds.html", "rounds")
    played = queries.round_numbered(state, len(state.rounds) if number is None else number)
    is_last = played.number == len(state.rounds) and played.stage == state.stage_number
    return page.show(
        "public/rounds.html",
        "rounds",
        round=played,
        dated=dates_of(page.tournament).get(played.number),
        stage=describe_stage(state.regulations.stages[played.stage]),
        boards=tables_of(state, played, steady_time.now()),
        byes=[state.entrants[entry] for entry in played.seating.byes],
        report=report_on(state, [played]),
        slots=sorted({table.slot for table in played.seating.tables}),
        premises=premises.of_last_round(state),
        may_cancel=is_last and not any(result.hands for result in played.results),
    )


@login_not_required
@require_safe
@cached_view(of_tournament)
def request_file(request: HttpRequest, tournament_id: UUID, number: int, slot: int) -> HttpResponse:
    state = TournamentPage(request, tournament_id).state
    asked = draw_request(state, queries.round_numbered(state, number), slot)
    response = JsonResponse(asked, json_dumps_params={"ensure_ascii": False})
    response["Content-Disposition"] = f'attachment; filename="draw-r{number}-{slot}.json"'
    return response

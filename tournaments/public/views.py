"""A round's seating."""

from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from frame.paging import page_of
from ledger.feed.responses import cached_view
from tournaments import premises, queries, steady_time
from tournaments.formats.regulations import describe_stage
from tournaments.pages import TournamentPage
from tournaments.results.queries import dates_of
from tournaments.rounds.draw_quality import report_on
from tournaments.rounds.drawing import draw_request
from tournaments.rounds.seating import tables_of
from tournaments.scopes import of_tournament

_TABLES_A_PAGE = 128


@login_not_required
@require_safe
@cached_view(of_tournament)
def seating(request: HttpRequest, tournament_id: UUID, number: int | None = None) -> HttpResponse:
    page = TournamentPage(request, tournament_id)
    state = page.state
    if number is None and not state.rounds:
        return page.show("public/rounds.html", "rounds")
    played = queries.round_numbered(state, len(state.rounds) if number is None else number)
    boards = tables_of(state, played, steady_time.now())
    is_last = played.number == len(state.rounds) and played.stage == state.stage_number
    return page.show(
        "public/rounds.html",
        "rounds",
        round=played,
        dated=dates_of(page.tournament).get(played.number),
        stage=describe_stage(state.regulations.stages[played.stage]),
        boards=page_of(boards, request.GET.get("page"), _TABLES_A_PAGE),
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

"""The front page, and a round's seating."""

from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from clubs.access.permissions import actor_of
from clubs.models import Club
from clubs.queries import places_of
from gameplay.catalogue.enabled_games import offered_games
from tournaments import queries
from tournaments.domain.regulations import tell_stage
from tournaments.pages import Page
from tournaments.rounds.draw_quality import report_on
from tournaments.rounds.drawing import draw_request
from tournaments.rounds.seating import boards_of


@login_not_required
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    clubs = places_of(actor_of(request.user))
    shown = queries.tournaments().filter(Q(public=True) | Q(club__in=[p.club.id for p in clubs]))
    context = {
        "clubs": clubs,
        "tournaments": shown[:30],
        "invented": Club.objects.filter(invented=True).values_list("id", flat=True),
        "emblem_game": offered_games()[0],
    }
    return render(request, "public/home.html", context)


@login_not_required
@require_safe
def seating(request: HttpRequest, tournament_id: UUID, number: int | None = None) -> HttpResponse:
    page = Page(request, tournament_id)
    book = page.book
    if number is None and not book.rounds:
        return page.show("public/rounds.html", "rounds")
    played = queries.round_numbered(book, len(book.rounds) if number is None else number)
    is_last = played.number == len(book.rounds) and played.stage == book.stage_number
    return page.show(
        "public/rounds.html",
        "rounds",
        round=played,
        stage=tell_stage(book.regulations.stages[played.stage]),
        boards=boards_of(book, played, timezone.now()),
        byes=[book.entrants[entry] for entry in played.seating.byes],
        report=report_on(book, [played]),
        slots=sorted({table.slot for table in played.seating.tables}),
        may_cancel=is_last and not any(result.hands for result in played.results),
    )


@login_not_required
@require_safe
def request_file(request: HttpRequest, tournament_id: UUID, number: int, slot: int) -> HttpResponse:
    book = Page(request, tournament_id).book
    asked = draw_request(book, queries.round_numbered(book, number), slot)
    response = JsonResponse(asked, json_dumps_params={"ensure_ascii": False})
    response["Content-Disposition"] = f'attachment; filename="draw-r{number}-{slot}.json"'
    return response

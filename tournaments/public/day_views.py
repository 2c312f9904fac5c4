"""My day, with no account, and the certificate that it ends with."""

from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from clubs.access.permissions import actor_of
from ledger.feed.responses import cached_view
from ledger.feed.streams import live_page
from tournaments import scopes
from tournaments.hall import views as hall
from tournaments.hall.control_views import clock_context
from tournaments.pages import TournamentPage
from tournaments.paperwork.prizes import Winner
from tournaments.paperwork.queries import day_of_awards, public_particulars_of
from tournaments.public.day_queries import day_of
from tournaments.public.remembering import forget_player, remembers_player, skipped_if_remembered
from tournaments.public.scopes import of_day
from tournaments.publicity.announcements import announcements_of
from tournaments.queries import tournament_to_read

find_seat = skipped_if_remembered(hall.find_seat)


@login_not_required
@require_safe
@remembers_player
@cached_view(of_day)
@live_page(of_day)
def my_day(request: HttpRequest, tournament_id: UUID, number: int) -> HttpResponse:
    page = TournamentPage(request, tournament_id)
    return page.show("public/my_day.html", "find_seat", **day_context(page, number), may_read=True)


def day_context(page: TournamentPage, number: int) -> dict[str, Any]:
    own, clock = day_of(page.snapshot, number), clock_context(page)
    seat, extra = own.next_seat, 0
    if seat and seat.result and clock["seconds_left"] is not None:
        extra = clock["last_round"].extra_time.get(seat.table, 0)
        clock["seconds"] = clock["seconds_left"] + 60 * extra
    news = announcements_of(page.id)[:1]
    return own._asdict() | clock | {"extra": extra, "announcements": news}


@login_not_required
@require_POST
def forget(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    """It changes only the phone."""
    tournament_to_read(actor_of(request.user), tournament_id)
    return forget_player(redirect("find_seat", tournament_id), tournament_id)


@login_not_required
@require_safe
@cached_view(scopes.of_tournament)
def certificate(request: HttpRequest, tournament_id: UUID, number: int) -> HttpResponse:
    """One for each prize. Whoever won none gets one with their rank."""
    page = TournamentPage(request, tournament_id)
    own = day_of(page.snapshot, number)
    if not own.has_certificate:
        return page.to("my_day", number)
    won: list[tuple[Any, Winner]] = [*own.prizes]
    shows_rank = any(each.entry and each.place for _prize, each in won)
    if own.standing and own.standing.rank and own.has_played and not shows_rank:
        won.insert(0, (None, Winner.of(own.entrant, own.standing.rank)))
    return page.show(
        "public/certificate.html",
        "find_seat",
        document=_("My certificate"),
        entrant=own.entrant,
        won=won,
        particulars=public_particulars_of(page.tournament),
        day=day_of_awards(page.tournament),
    )

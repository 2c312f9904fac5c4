"""In the hall: find my seat, the hall check and its poster."""

import shlex
import subprocess
import sys
from uuid import UUID

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from clubs.access.permissions import May
from frame.phrases import phrase
from frame.qr_codes import qr_code
from ledger.feed.responses import cached_view
from ledger.feed.streams import live_page
from ledger.forms import CommandForm
from ledger.versions import Premise
from tournaments import steady_time
from tournaments.entries.search import LONGEST_QUERY, MOST_FOUND, find_players
from tournaments.hall import network
from tournaments.hall.commands import make_poster
from tournaments.hall.control_views import clock_context
from tournaments.hall.scopes import of_seats
from tournaments.pages import TournamentPage
from tournaments.queries import announced
from tournaments.rounds.seating import seats_of


@login_not_required
@require_safe
def find_seat(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    response = _seats_found(request, tournament_id=tournament_id)
    network.note_visitor(tournament_id, request.META.get("REMOTE_ADDR", ""))
    return response


@cached_view(of_seats)
@live_page(of_seats)
def _seats_found(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id)
    state, query = page.state, request.GET.get("q", "")[:LONGEST_QUERY]
    found, rounds, now = (
        find_players(state, query),
        page.snapshot.once(announced),
        steady_time.now(),
    )
    # Where a player's table has extra time, its own clock is shown in place of the round's.
    clocks = {
        entry: played.time_left(table.number, now)
        for played in state.rounds[-1:]
        if not played.is_over
        for table, result in played.tables
        for entry in table.entries
        if table.number in played.extra_time and not result.confirmed
    }
    return page.show(
        "hall/find_seat.html",
        "find_seat",
        query=query,
        found=[
            (
                each,
                seats_of(rounds, each.number),
                state.player_for(each.number, len(state.rounds)),
                clocks.get(each.number),
            )
            for each in found[:MOST_FOUND]
        ],
        shows_round_clock=not found or any(each.number not in clocks for each in found),
        too_many=len(found) > MOST_FOUND,
        **clock_context(page),
    )


def hall_check(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id, May.ORGANIZE)
    address = request.POST.get("address", "")

    def rests_on(state: object) -> list[Premise]:
        now = page.read_tournament()
        audience = phrase("public") if now.public else phrase("for the club only")
        return [
            Premise(phrase("The poster's address"), now.poster_address),
            Premise(phrase("Tournament"), audience),
        ]

    if page.submit("poster", CommandForm, make_poster, address, rests_on=rests_on):
        return page.to("poster")
    if page.submit("codes", CommandForm, make_poster, address, False, rests_on=rests_on):
        return page.to("print")
    check = network.check_hall(page.tournament)
    # The form is left alone while somebody fills it in, until what it offers has changed.
    offered = " ".join([] if check.verdict == "closed" else check.addresses)
    if "HX-Request" in request.headers and request.GET.get("offered") != offered:
        return HttpResponseClientRedirect(request.path)
    words = [sys.executable, "-m", "paiju", "serve", "--host", "0.0.0.0"]
    words += ["--port", request.get_port(), "--data", str(settings.DATA)]
    return page.show(
        "hall/hall_check.html",
        "control",
        check=check,
        offered=offered,
        system=sys.platform,
        command=subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words),
    )


@require_safe
def poster(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id, May.ORGANIZE)
    if page.tournament.poster_address not in network.addresses() or not page.tournament.public:
        return page.to("hall_check")
    site = f"http://{page.tournament.poster_address}:{request.get_port()}"
    link = site + reverse("find_seat", args=[tournament_id])
    return page.show("hall/poster.html", "control", site=site, link=link, code=qr_code(link))

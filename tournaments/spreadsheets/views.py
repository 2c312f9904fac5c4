from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from clubs.access.permissions import May
from clubs.rosters.views import import_page
from ledger.feed.responses import cached_view
from ledger.long_requests import long_running, may_wait
from tournaments.pages import TournamentPage
from tournaments.scopes import of_standings
from tournaments.spreadsheets.blank_form import blank_form
from tournaments.spreadsheets.importing import EntryImport
from tournaments.spreadsheets.tables import TITLES, download_table


@long_running
@never_cache
def import_entries(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id, May.ORGANIZE)
    return import_page(
        request,
        EntryImport(page.tournament.club, page.tournament),
        lambda context: page.show("spreadsheets/import.html", "entries", **context),
        page.to("entries"),
    )


@login_not_required
@require_safe
@cached_view(of_standings)
def entry_form(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    return blank_form(TournamentPage(request, tournament_id).tournament.title.text)


@login_not_required
@require_safe
@cached_view(of_standings)
def spreadsheets(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    return TournamentPage(request, tournament_id).show(
        "spreadsheets/spreadsheets.html", "spreadsheets", tables=TITLES
    )


@may_wait
@login_not_required
@require_safe
def spreadsheet(
    request: HttpRequest, tournament_id: UUID, name: str, kind: str
) -> HttpResponseBase:
    return download_table(request, TournamentPage(request, tournament_id).tournament, name, kind)

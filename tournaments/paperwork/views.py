"""The Print page, and the organizer's two forms behind it."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from msgspec.structs import asdict

from clubs.access.permissions import May
from clubs.pages import posted
from frame.qr_codes import site_for_phones
from frame.refusals import Refused
from tournaments.pages import TournamentPage
from tournaments.paperwork import commands, queries
from tournaments.paperwork.forms import ParticularsForm, PrizeForms
from tournaments.paperwork.prizes import unplaced
from tournaments.rounds.seating import announced


@require_safe
def print_page(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id, May.REFEREE)
    tournament, state = page.tournament, page.state
    unknown = unplaced(state, queries.prizes_of(tournament), queries.traits_of(tournament, state))
    return page.show(
        "paperwork/print.html",
        "print",
        particulars=queries.particulars_of(tournament),
        rounds=announced(state),
        awards=queries.awards_of(tournament, state),
        unplaced=state.named(unknown) if unknown else None,
        lacks_address=not site_for_phones(request, tournament.poster_address),
    )


def particulars(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id, May.ORGANIZE)
    form = ParticularsForm(posted(request), initial=vars(queries.particulars_of(page.tournament)))
    refusal = None
    if form.is_valid():
        try:
            commands.set_particulars(page.actor, page.id, form.cleaned_data)
            return _saved(page)
        except Refused as refused:
            refusal = refused
    return _ask(page, "particulars", form, refusal)


def prizes(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id, May.ORGANIZE)
    stored = [asdict(prize) for prize in queries.prizes_of(page.tournament)]
    rows = PrizeForms(posted(request), initial=stored)
    refusal = None
    if rows.is_valid():
        try:
            commands.set_prizes(page.actor, page.id, [p for row in rows if (p := row.prize())])
            return _saved(page)
        except Refused as refused:
            refusal = refused
    return _ask(page, "prizes", rows, refusal)


def _saved(page: TournamentPage) -> HttpResponse:
    messages.success(page.request, _("Saved."))
    return page.to("print")


def _ask(
    page: TournamentPage, template: str, form: object, refusal: Refused | None
) -> HttpResponse:
    """A form that was sent and is shown again has been refused."""
    refusals = [refusal.say(_)] if refusal else []
    response = page.show(f"paperwork/{template}.html", "print", form=form, refusals=refusals)
    response.status_code = 400 if page.request.method == "POST" else 200
    return response

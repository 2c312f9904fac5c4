"""The Print page, and the organizer's two forms behind it."""

from collections.abc import Callable
from typing import Any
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
from tournaments.paperwork.categories import details_of
from tournaments.paperwork.forms import ParticularsForm, PrizeForms
from tournaments.paperwork.prizes import lacking_details
from tournaments.queries import announced
from tournaments.results.queries import dates_of


@require_safe
def print_page(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id, May.REFEREE)
    tournament, state = page.tournament, page.state
    dates = dates_of(tournament)
    unknown = lacking_details(state, queries.prizes_of(tournament), details_of(tournament))
    return page.show(
        "paperwork/print.html",
        "print",
        particulars=queries.particulars_of(tournament),
        rounds=[(each, dates.get(each.number)) for each in announced(state)],
        awards=queries.awards_of(tournament, state),
        unplaced=state.named(unknown) if unknown else None,
        lacks_address=not site_for_phones(request, tournament.poster_address),
    )


def particulars(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id, May.ORGANIZE)
    form = ParticularsForm(posted(request), initial=queries.particulars_of(page.tournament))
    return _save(
        page,
        "particulars",
        form,
        lambda: commands.set_particulars(page.actor, page.id, form.cleaned_data),
    )


def prizes(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id, May.ORGANIZE)
    stored = [asdict(prize) for prize in queries.prizes_of(page.tournament)]
    rows = PrizeForms(posted(request), initial=stored)
    given = (prize for row in rows if (prize := row.prize()))
    return _save(page, "prizes", rows, lambda: commands.set_prizes(page.actor, page.id, [*given]))


def _save(
    page: TournamentPage, template: str, form: Any, command: Callable[[], None]
) -> HttpResponse:
    """Run the command if the form is valid. Otherwise show the form, with the cause."""
    refusals = []
    try:
        if form.is_valid():
            command()
            messages.success(page.request, _("Saved."))
            return page.to("print")
    except Refused as refusal:
        refusals = [refusal.say(_)]
    response = page.show(f"paperwork/{template}.html", "print", form=form, refusals=refusals)
    response.status_code = 400 if form.is_bound else 200
    return response

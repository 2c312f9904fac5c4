from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from clubs.access.permissions import May
from ledger.store import Answer, CommandContext
from tournaments.pages import TournamentPage
from tournaments.results import commands
from tournaments.results.forms import RoundDatesForm
from tournaments.results.queries import dates_of


def round_dates(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id, May.ORGANIZE)
    dates = dates_of(page.tournament)

    def stored(state: object) -> dict[str, Any]:
        return {f"day{number}": day for number, day in page.read_tournament().round_days.items()}

    form = page.form("dates", RoundDatesForm, dates=dates.values(), stored=stored)

    def save(ctx: CommandContext, data: dict[str, Any]) -> Answer:
        return commands.date_rounds(ctx, page.id, {n: data[f"day{n}"] for n in dates})

    if page.run(form, save):
        messages.success(request, _("Saved."))
        return page.to("print")
    return page.show("results/round_dates.html", "print", dates=dates)

"""The Print page, and the organizer's forms behind it."""

from functools import partial
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from clubs.access.permissions import May
from clubs.pages import posted
from frame.qr_codes import site_for_phones
from tournaments.pages import TournamentPage
from tournaments.paperwork import chosen_awards, commands, queries
from tournaments.paperwork.categories import details_of
from tournaments.paperwork.forms import AwardForm, ParticularsForm, PrizesForm, TakeBackForm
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
        online_rounds=[each.number for each in state.rounds if state.stage_of(each.number).online],
        awards=queries.all_awards_of(tournament, state),
        unplaced=state.named(unknown) if unknown else None,
        lacks_address=not site_for_phones(request, tournament.poster_address),
    )


def particulars(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id, May.ORGANIZE)
    form = ParticularsForm(
        posted(request), stored=lambda: queries.particulars_of(page.read_tournament())
    )
    if form.run_once(page.actor, page.id, partial(commands.set_particulars, page.actor, page.id)):
        return _saved(page)
    response = page.show("paperwork/particulars.html", "print", form=form)
    response.status_code = form.status
    return response


def prizes(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id, May.ORGANIZE)
    page.forms["prizes"] = form = PrizesForm(
        posted(request), lambda: queries.prizes_of(page.tournament)
    )
    rows = form.rows()

    def save(data: object) -> None:
        commands.set_prizes(page.actor, page.id, [prize for row in rows if (prize := row.prize())])

    if rows.is_valid() and form.run_once(page.actor, page.id, save):
        return _saved(page)
    response = page.show("paperwork/prizes.html", "print", form=form.rows())
    response.status_code = max(form.status, 400 if form.is_bound else 200)
    return response


def awards_by_hand(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id, May.ORGANIZE)
    candidates = chosen_awards.candidates_in(page.tournament, page.state)
    if page.submit(
        "give", AwardForm, chosen_awards.give_award, candidates=candidates
    ) or page.submit("take_back", TakeBackForm, chosen_awards.take_back_award):
        messages.success(request, _("Saved."))
        return page.to("chosen_awards")
    chosen = chosen_awards.chosen_in(page.tournament, page.state)
    usual = [_("Sportsmanship award"), _("Best organization award"), _("Outstanding referee")]
    titles = dict.fromkeys([*(each.title for each in chosen), *usual])
    return page.show("paperwork/chosen_awards.html", "print", chosen=chosen, titles=titles)


def _saved(page: TournamentPage) -> HttpResponse:
    messages.success(page.request, _("Saved."))
    return page.to("event" if page.request.GET.get("from") == "event" else "print")

"""The officials' page of all online tables."""

from functools import partial
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from clubs.access.permissions import May
from frame.paging import page_of
from gameplay.online.control import MINUTES_ADDED
from ledger.feed.streams import live_page
from ledger.forms import CommandForm
from tournaments import premises
from tournaments.hall.control_views import clock_context
from tournaments.online import tables
from tournaments.online.scopes import of_tables
from tournaments.pages import TournamentPage

_TABLES_A_PAGE = 64


class TablesForm(CommandForm):
    number = forms.IntegerField(widget=forms.HiddenInput)
    # Without one, it is for all of the round's.
    table = forms.IntegerField(widget=forms.HiddenInput, required=False)


@never_cache
@live_page(of_tables)
def online_tables(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id, May.REFEREE, May.REFEREE)
    if _pressed(page):
        return redirect(request.get_full_path())
    found = tables.open_tables(page.id)
    only_missing = bool(request.GET.get("missing"))
    listed = [each for each in found if each.missing or not only_missing]
    current = [each for each in found if each.round == len(page.state.rounds)]
    people = [seat for each in found for seat in each.status.seats if not seat.bot]
    return page.show(
        "online_stages/tables.html",
        "online",
        tables=page_of(listed, request.GET.get("page"), _TABLES_A_PAGE),
        has_tables=bool(found),
        only_missing=only_missing,
        running=sum(not each.status.paused for each in current),
        paused=sum(each.status.paused for each in current),
        people=len(people),
        connected=sum(seat.connected for seat in people),
        minutes=MINUTES_ADDED,
        premises=premises.of_rounds(page.state),
        **clock_context(page),
    )


def _pressed(page: TournamentPage) -> bool:
    more = {"rests_on": premises.of_rounds}
    if page.submit("time", TablesForm, partial(tables.add_time, minutes=MINUTES_ADDED), **more):
        added = _("%(minutes)s minutes were added.") % {"minutes": MINUTES_ADDED}
        messages.success(page.request, added)
        return True
    return any(
        page.submit(name, TablesForm, partial(tables.set_paused, paused=paused), **more)
        for name, paused in (("pause", True), ("resume", False))
    )

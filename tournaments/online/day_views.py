"""My day, on a device that has opened a player's link. No copy of it is kept."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from clubs.access.permissions import May, may_read
from frame.errors import error_page
from gameplay.online.views import add_device_page
from ledger.feed.responses import is_refresh, wants_stream
from ledger.feed.streams import live_page
from ledger.forms import CommandForm
from tournaments import current
from tournaments.domain.regulations import GRACE_MINUTES
from tournaments.models import Tournament
from tournaments.online import link_holders
from tournaments.online.link_holders import find_holder, holder_of
from tournaments.online.scopes import of_own_day
from tournaments.pages import TournamentPage
from tournaments.public import day_views

View = Callable[..., HttpResponse]


class HoldersPage(TournamentPage):
    """The link admits its holder, even to a private tournament."""

    def admit(self, permission: May | None) -> Tournament:
        self.holder = holder_of(self.request, self.id)
        return current.tournament_row(self.id)


def for_a_holder(view: View) -> View:
    """Signing in would not help anybody else."""

    @login_not_required
    @require_http_methods(["GET", "HEAD", "POST"])
    @never_cache
    @wraps(view)
    def checked(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
        try:
            return view(request, tournament_id=tournament_id)
        except PermissionDenied as denied:
            advice = _(
                "Use the phone and the browser in which you opened your link. "
                "If you no longer can, ask the organizer for a new link."
            )
            return error_page(request, 403, "no_seat", str(denied), advice)

    return checked


def leads_holders_home(public: View) -> View:
    """It goes outside the public page's cache, which so never holds anybody's own way in."""

    @wraps(public)
    def leading(request: HttpRequest, tournament_id: UUID, **path: Any) -> HttpResponse:
        is_opening = request.method == "GET" and not (is_refresh(request) or wants_stream(request))
        holder = find_holder(request, tournament_id) if is_opening else None
        if holder and "q" not in request.GET and path.get("number", holder.entry) == holder.entry:
            return redirect("own_day", tournament_id)
        return public(request, tournament_id=tournament_id, **path)

    return leading


my_day = leads_holders_home(day_views.my_day)
find_seat = leads_holders_home(day_views.find_seat)


@for_a_holder
@live_page(of_own_day)
def own_day(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = HoldersPage(request, tournament_id)
    holder, state, tournament = page.holder, page.state, page.tournament
    form = page.form("check_in", CommandForm)
    if page.run(form, lambda ctx, data: link_holders.check_in(ctx, holder)):
        return page.to("own_day")
    return page.show(
        "online_stages/own_day.html",
        "find_seat",
        **day_views.day_context(page, holder.entry),
        may_read=may_read(page.actor, tournament.club, tournament.public),
        own_matches=holder.online_matches(state),
        to_play=holder.match_to_play(state),
        may_check_in=link_holders.may_check_in(state, holder.entry),
        grace=GRACE_MINUTES,
        clock_source=reverse("own_day_api", args=[tournament_id]),
    )


@for_a_holder
def add_device(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page, back = HoldersPage(request, tournament_id), reverse("own_day", args=[tournament_id])
    return add_device_page(request, page.holder.link, back, page.tournament.poster_address)

"""The grid that takes a round's paper sheets, and the volunteers who type into it."""

from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.db.models import Max
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import conditional_page, require_POST

from clubs.access.permissions import May, actor_of, require_open
from clubs.pages import run_button
from frame.errors import error_page
from frame.qr_codes import qr_code, site_for_phones
from gameplay.links.queries import live_links
from gameplay.matches.viewer import actor_through
from gameplay.models import Match
from ledger.feed.streams import live_page
from tournaments import queries
from tournaments.pages import TournamentPage
from tournaments.result_entry import volunteers
from tournaments.result_entry.forms import VolunteerForm
from tournaments.result_entry.grid import Grid
from tournaments.result_entry.scopes import of_grid, of_volunteer

_revalidated = cache_control(private=True, no_cache=True)


@live_page(of_grid)
@gzip_page
@conditional_page
@_revalidated
def referee_grid(request: HttpRequest, tournament_id: UUID, number: int = 0) -> HttpResponse:
    page = TournamentPage(request, tournament_id, May.REFEREE, May.REFEREE)
    rounds, base = _rounds(tournament_id, number), reverse("grid", args=[tournament_id])
    if rounds and not number:
        return redirect(f"{base}{rounds[-1]}/")
    grid = Grid(request, page.actor, tournament_id, number)
    if answer := grid.answer():
        return answer
    response = page.show(
        "result_entry/grid.html", "grid", base=base, rounds=rounds, number=number, **grid.context()
    )
    response.status_code = grid.status
    return response


@login_not_required
@live_page(of_volunteer)
@gzip_page
@conditional_page
@_revalidated
def volunteer_grid(request: HttpRequest, token: str, number: int = 0) -> HttpResponse:
    link = live_links().filter(token=token, match=None).first()
    if link is None or link.tournament is None:
        advice = _("Ask the organizer for a new one. What you typed is kept on this device.")
        return error_page(request, 404, "dead_link", _("This link no longer works."), advice)
    tournament = get_object_or_404(queries.tournaments(), stream=link.tournament)
    require_open(tournament.club)
    rounds, base = _rounds(link.tournament, number), reverse("volunteer_grid", args=[token])
    if rounds and not number:
        return redirect(f"{base}{rounds[-1]}/")
    actor = actor_through(link, actor_of(request.user), tournament.club)
    grid = Grid(request, actor, link.tournament, number)
    if answer := grid.answer():
        return answer
    context = {"tournament": tournament, "name": link.label, "base": base, "rounds": rounds}
    context |= {"number": number, **grid.context()}
    return render(request, "result_entry/volunteer.html", context, status=grid.status)


@never_cache
def volunteer_links(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id, May.ORGANIZE)
    if page.submit("make", VolunteerForm, volunteers.make_link):
        return page.to("volunteers")
    site = site_for_phones(request, page.tournament.poster_address)
    links = [volunteers.describe(link) for link in volunteers.links_of(page.actor, page.id)]
    live = [
        link | {"code": qr_code(site + link["path"]) if site else ""}
        for link in links
        if link["path"]
    ]
    revoked = [link["name"] for link in links if not link["path"]]
    return page.show("result_entry/volunteers.html", "grid", site=site, links=live, revoked=revoked)


@require_POST
def revoke(request: HttpRequest, tournament_id: UUID, link_id: UUID) -> HttpResponse:
    done = _("The link is revoked. What it entered stays.")
    queries.tournament_for(actor_of(request.user), tournament_id, May.ORGANIZE)
    run_button(request, lambda ctx: volunteers.revoke_link(ctx, tournament_id, link_id), done)
    return redirect("volunteers", tournament_id)


def _rounds(tournament_id: UUID, asked_for: int) -> range:
    last = Match.objects.filter(tournament=tournament_id).aggregate(last=Max("round"))["last"] or 0
    if asked_for > last:
        raise Http404
    return range(1, last + 1)

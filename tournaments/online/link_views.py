"""The organizer's pages for sending out the links, and replacing one."""

from urllib.parse import urlencode, urlsplit
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from clubs.access.permissions import May
from clubs.rosters.downloads import download
from frame.addresses import is_loopback
from frame.paging import page_of
from frame.phrases import phrase
from frame.qr_codes import is_on_local_network, site_for_phones
from gameplay.scoresheet.forms import ReasonForm
from ledger.feed.streams import live_page
from ledger.long_requests import long_running
from ledger.versions import Premise
from sheets.writing import ExportTable
from tournaments import queries
from tournaments.domain import events
from tournaments.entries.search import LONGEST_QUERY, find_players
from tournaments.online import links
from tournaments.online.links import PlayerLink
from tournaments.online.scopes import of_links
from tournaments.pages import TournamentPage

_PLAYERS_A_PAGE = 50


@require_safe
@never_cache
@live_page(of_links)
def player_links(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id, May.ORGANIZE)
    everybody = players = links.players_online(page.tournament, page.state)
    opened = queries.people_with_a_device(page.id)
    if query := request.GET.get("q", "")[:LONGEST_QUERY]:
        found = {each.number for each in find_players(page.state, query)}
        players = [each for each in players if each.entry in found]
    if only_unopened := bool(request.GET.get("unopened")):
        players = [each for each in players if each.person not in opened]
    part, site = page_of(players, request.GET.get("page"), _PLAYERS_A_PAGE), _site(page)
    return page.show(
        "online_stages/links.html",
        "links",
        part=part,
        rows=[
            (each.player, each.path and _message(page, site, each))
            for each in links.links_for(page.tournament, list(part))
        ],
        total=len(everybody),
        unopened=sum(each.person not in opened for each in everybody),
        query=query,
        only_unopened=only_unopened,
        site=site,
        is_local=is_on_local_network(site) or is_loopback(urlsplit(site).hostname or ""),
    )


@long_running
@require_safe
def links_file(request: HttpRequest, tournament_id: UUID, kind: str) -> HttpResponse:
    """Those that are not opened, for a mail merge or to hand to the units' leaders."""
    page = TournamentPage(request, tournament_id, May.ORGANIZE)
    site, players = _site(page), links.players_online(page.tournament, page.state)
    rows = [
        (each.player.entry, each.player.name, each.player.unit, site + each.path)
        for each in links.links_for(page.tournament, players)
        if each.path
    ]
    table = ExportTable(_("Players' links"), [_("No."), _("Name"), _("Unit"), _("Link")], rows)
    return download(page.tournament.title.text, table, kind)


def replace_link(request: HttpRequest, tournament_id: UUID, person_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id, May.ORGANIZE)
    player = links.player_online(page.tournament, page.state, person_id)

    def rests_on(state: object) -> list[Premise]:
        """So that a second organizer does not undo the link that the first has just sent."""
        given = queries.events_of(page.id, events.LinkReplaced)
        count = sum(getattr(each.fact, "person", None) == person_id for each in given)
        return [Premise(phrase("New links given to this player"), count)]

    if page.submit("only", ReasonForm, links.replace_link, person_id, rests_on=rests_on):
        messages.success(request, _("The old link no longer works. Send them this one."))
        listed = reverse("player_links", args=[page.id])
        return redirect(f"{listed}?{urlencode({'q': player.entry})}")
    return page.show("online_stages/replace_link.html", "links", player=player)


def _site(page: TournamentPage) -> str:
    own = page.request.build_absolute_uri("/").rstrip("/")
    return site_for_phones(page.request, page.tournament.poster_address) or own


def _message(page: TournamentPage, site: str, link: PlayerLink) -> str:
    words = _("%(name)s, this is your own link for “%(title)s”. It works once: don't pass it on.")
    named = words % {"name": link.player.name, "title": page.tournament.title.text}
    return f"{named}\n{site}{link.path}"

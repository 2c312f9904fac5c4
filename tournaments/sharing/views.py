"""A page for each picture. Whoever may read its subject may open it."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from frame.paging import page_of
from frame.qr_codes import site_for_phones
from frame.sharing.canvas import Picture
from frame.sharing.ranking import ranking_pictures
from frame.sharing.sheet import Letterhead
from gameplay.matches.queries import match_of
from gameplay.matches.scopes import of_match
from gameplay.matches.time_of_play import time_of_play
from gameplay.matches.viewer import Action, Viewer
from gameplay.scoresheet.views import viewer_for
from ledger.feed.responses import cached_view
from ledger.feed.scopes import Scope
from ledger.feed.topics import topic
from tournaments import current
from tournaments.pages import TournamentPage
from tournaments.public.event import event_of
from tournaments.public.scopes import of_event
from tournaments.publicity.topics import PUBLICITY
from tournaments.sharing.hand import hand_picture
from tournaments.sharing.letterhead import letterhead_of
from tournaments.sharing.player import player_picture
from tournaments.sharing.podium import podium_picture
from tournaments.sharing.poster import poster_picture
from tournaments.sharing.rankings import individual_ranking, team_ranking

# A phone holds each of them whole in its memory.
_PICTURES_A_PAGE = 4


def _of_hand(request: HttpRequest, match_id: UUID, **path: Any) -> Scope:
    """Its picture has the tournament's logo."""
    scope = of_match(request, match_id)
    tournament = match_of(match_id).tournament
    own = [topic(PUBLICITY, tournament)] if tournament else []
    return scope._replace(topics=(*scope.topics, *own))


@login_not_required
@gzip_page
@require_safe
@cached_view(of_event)
def poster(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id)
    event = reverse("event", args=[tournament_id])
    head = _letterhead(page, event)
    picture = poster_picture(head, event_of(page.snapshot), page.tournament.game)
    return _show(page, _("Poster"), [picture], event, lacks_code=not head.link)


@login_not_required
@gzip_page
@require_safe
@cached_view(of_event)
def standings(request: HttpRequest, tournament_id: UUID, of_teams: bool = False) -> HttpResponse:
    page = TournamentPage(request, tournament_id)
    through = page.round_in_query()
    ranking = (team_ranking if of_teams else individual_ranking)(page.snapshot, through)
    board = reverse("teams" if of_teams else "leaderboard", args=[tournament_id])
    size = ranking.rows_a_picture * _PICTURES_A_PAGE
    shown = page_of(ranking.rows, request.GET.get("page"), size)
    head = _letterhead(page, board)
    pictures = ranking_pictures(head, ranking, shown.start_index() - 1, shown.end_index())
    back = f"{board}?round={through}" if through else board
    return _show(page, _("The standings as a picture"), pictures, back, shown=shown)


@login_not_required
@gzip_page
@require_safe
@cached_view(of_event)
def podium(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id)
    event = reverse("event", args=[tournament_id])
    head, is_finished = _letterhead(page, event), bool(page.tournament.fingerprint)
    rankings = {
        _("Roll of honour: individuals"): individual_ranking(page.snapshot, None),
        _("Roll of honour: teams"): team_ranking(page.snapshot, None),
    }
    pictures = [
        podium_picture(head, subject, ranking, is_finished)
        for subject, ranking in rankings.items()
        if ranking.rows
    ]
    return _show(page, _("The podium as a picture"), pictures, event)


@login_not_required
@gzip_page
@require_safe
@cached_view(of_event)
def player(request: HttpRequest, tournament_id: UUID, number: int) -> HttpResponse:
    """Its code does not lead to their day, since a friend's phone would remember itself as them."""
    page = TournamentPage(request, tournament_id)
    head = _letterhead(page, reverse("leaderboard", args=[tournament_id]))
    picture = player_picture(head, page.snapshot, number)
    back = reverse("my_day", args=[tournament_id, number])
    return _show(page, _("My result as a picture"), [picture] if picture else [], back)


@login_not_required
@gzip_page
@require_safe
@cached_view(_of_hand)
def hand(request: HttpRequest, match_id: UUID, number: int) -> HttpResponse:
    viewer = viewer_for(request, match_id, Action.READ)
    match, competition = viewer.match, viewer.competition
    verdict = viewer.hand_numbered(number).played(match.rules).hand.verdict()
    head = _letterhead_of_hand(request, viewer, number)
    picture = hand_picture(head, match.rules.game, viewer.names, verdict, match.confirmed)
    context = {
        "heading": _("This hand as a picture"),
        "pictures": [picture] if picture else [],
        "nothing": _("Only a hand that was won, and whose cards were recorded, has a picture."),
        "back": reverse("replay", args=[match_id, number]),
        "competition": competition,
        "is_public": competition.public,
    }
    return render(request, "sharing/pictures.html", context)


def _letterhead(page: TournamentPage, path: str) -> Letterhead:
    site = site_for_phones(page.request, page.tournament.poster_address)
    return letterhead_of(page.tournament, site and site + path)


def _letterhead_of_hand(request: HttpRequest, viewer: Viewer, number: int) -> Letterhead:
    match, competition = viewer.match, viewer.competition
    site = site_for_phones(request, competition.hall_address)
    link = site and site + reverse("replay", args=[match.stream, number])
    place = render_to_string("scoresheet/place.html", {"match": match}).strip()
    notes = [
        date_format(timezone.localdate(time_of_play(match))),
        f"{place} · {_('Hand %(number)s') % {'number': number}}",
    ]
    if match.tournament:
        return letterhead_of(current.tournament_row(match.tournament), link)._replace(notes=notes)
    return Letterhead(competition.title, notes, link=link, invented=competition.invented)


def _show(
    page: TournamentPage, heading: str, pictures: Sequence[Picture], back: str, **more: Any
) -> HttpResponse:
    return page.show(
        "sharing/pictures.html",
        "event",
        heading=heading,
        pictures=pictures,
        nothing=_("There is no result to make a picture of yet."),
        back=back,
        is_public=page.tournament.public,
        **more,
    )

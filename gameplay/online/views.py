"""A player's pages: the link that binds a device, the table, and its ended hands."""

import json
from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_safe

from clubs.access.permissions import STRANGER, actor_of
from clubs.pages import posted
from clubs.queries import names_of
from frame.errors import error_page, wants_json
from frame.qr_codes import qr_code, site_for_phones
from gameplay.matches import queries
from gameplay.matches.club_hands import ended_hands
from gameplay.matches.competition import competition_of
from gameplay.matches.viewer import Action, viewer_of
from gameplay.models import Hand, Match
from gameplay.online import feeds, hooks, seat_links
from gameplay.online.devices import device_of, with_device_key
from gameplay.online.models import SeatLink
from gameplay.online.page_frames import as_frame, way_out
from gameplay.online.regulations import GREETINGS
from gameplay.online.seat_links import Seated, SpentLink, link_for_another_device, open_link
from gameplay.play.frames import page_context
from gameplay.replay.alone import LoneHand
from gameplay.rules.observation import NO_SEAT
from ledger.feed.responses import wants_stream
from ledger.feed.scopes import ScopeFinder
from ledger.forms import CommandForm

_SHOWS_OR_TAKES = require_http_methods(["GET", "HEAD", "POST"])


def for_a_seat(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """The view is given the device's seat. Signing in would not help anybody else."""

    @login_not_required
    @never_cache
    @wraps(view)
    def checked(request: HttpRequest, match_id: UUID, **path: Any) -> HttpResponseBase:
        try:
            return view(request, seat_links.seat_of(device_of(request), match_id), **path)
        except PermissionDenied:
            title = _("This device has no seat at this table.")
            advice = _(
                "Use the phone and the browser in which you opened your link. "
                "If you no longer can, ask the organizer for a new link."
            )
            if not queries.match_of(match_id).tournament:
                advice = _(
                    "Use the phone and the browser in which you joined. A member who no longer "
                    "can finds the table under the club's “Online”, and moves the seat there."
                )
            return error_page(request, 403, "no_seat", title, advice)

    return checked


@login_not_required
@_SHOWS_OR_TAKES
@never_cache
def seat_link(request: HttpRequest, token: str) -> HttpResponse:
    """Only its button uses the link up, since a chat program opens links to preview them."""
    device, form = device_of(request), CommandForm(posted(request))
    try:
        link = seat_links.link_to_open(token, device)
        opened = form.run_once(STRANGER, link.valid_for, lambda data: open_link(token, device))
    except SpentLink:
        advice = _("It was opened on another device, or replaced. Ask for a new one.")
        return error_page(request, 403, "spent_link", _("This link no longer works."), advice)
    venue = hooks.venue_of(link.valid_for, link.person)
    if opened or link.device:
        return with_device_key(request, redirect(venue.url if venue else "home"))
    context = {"name": names_of([link.person])[0], "venue": venue, "form": form}
    page = render(request, "online/seat_link.html", context, status=form.status)
    return with_device_key(request, page)


@require_safe
@ensure_csrf_cookie
@for_a_seat
def seat(request: HttpRequest, seated: Seated) -> HttpResponseBase:
    return _table(request, feeds.of_seat(as_frame), seated.match, seated.seat)


@login_not_required
@require_safe
@never_cache
def watch(request: HttpRequest, match_id: UUID) -> HttpResponseBase:
    match = viewer_of(actor_of(request.user), match_id, Action.READ).match
    return _table(request, feeds.of_onlooker(as_frame), match, NO_SEAT)


@_SHOWS_OR_TAKES
@for_a_seat
def add_device(request: HttpRequest, seated: Seated) -> HttpResponse:
    held = SeatLink.objects.get(id=seated.link)
    back = reverse("seat", args=[seated.match.stream])
    return add_device_page(request, held, back, competition_of(seated.match).hall_address)


def add_device_page(
    request: HttpRequest, held: SeatLink, back: str, hall_address: str = ""
) -> HttpResponse:
    form = CommandForm(posted(request))
    if form.run_once(STRANGER, held.valid_for, lambda data: link_for_another_device(held)):
        return redirect(request.path)
    context = {"form": form, "back": back, "minutes": seat_links.SHOWN_FOR.seconds // 60}
    if link := seat_links.fresh_own_link(held):
        site = site_for_phones(request, hall_address)
        address = site + link.path if site else request.build_absolute_uri(link.path)
        context |= {"address": address, "code": site and qr_code(address)}
    return render(request, "online/add_device.html", context, status=form.status)


@require_safe
@for_a_seat
def hands(request: HttpRequest, seated: Seated) -> HttpResponse:
    match = seated.match
    context = {"match": match, "names": names_of(match.people), "hands": _ended(match).items()}
    return render(request, "online/hands.html", context)


@require_safe
@for_a_seat
def replay(request: HttpRequest, seated: Seated, number: int, move: int = 1) -> HttpResponse:
    match_id = seated.match.stream
    base, back = reverse("seat_replay", args=[match_id, number]), reverse("seat", args=[match_id])
    hand = _lone_hand(seated.match, number)
    return hand.page(request, base, move, back, _("Back to the table"), "online/replay.html")


@require_safe
@for_a_seat
def record(request: HttpRequest, seated: Seated, number: int) -> HttpResponse:
    return _lone_hand(seated.match, number).record()


def _table(request: HttpRequest, scope_of: ScopeFinder, match: Match, at: int) -> HttpResponseBase:
    if wants_stream(request) or wants_json(request):
        return feeds.send_view(request, scope_of, match.stream)
    game, options, seats = match.rules
    first = json.loads(feeds.view_text(request, scope_of, match.stream))
    first |= {"seat": at, "pack": list(game.dealing(options, seats, 0).pack)}
    first["api"] = "" if at == NO_SEAT else reverse("seat_api", args=[match.stream])
    context = page_context(game, options) | {
        "match": match,
        "competition": competition_of(match),
        "first": first,
        "is_seated": at != NO_SEAT,
        "greetings": GREETINGS.items(),
        "way_out": way_out(match, at),
    }
    return render(request, "online/table.html", context)


def _ended(match: Match) -> dict[int, Hand]:
    return {n: hand for n, hand in enumerate(queries.hands_of(match), 1) if not hand.is_open}


def _lone_hand(match: Match, number: int) -> LoneHand:
    row = _ended(match).get(number)
    for hand in ended_hands(match.club, [row.id] if row else []).values():
        return LoneHand.named(hand, ())
    raise Http404

"""The club's online tables, and a waiting room's page and buttons."""

import time
from collections.abc import Callable
from functools import partial, wraps
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from clubs.access import permissions
from clubs.access.permissions import May, actor_of
from clubs.models import Club
from clubs.pages import club_context, posted, run_button
from clubs.queries import club_for, names_of
from clubs.topics import CLUB
from frame.addresses import subscriber_of
from frame.errors import error_page
from frame.phrases import phrase
from frame.qr_codes import qr_code, site_for_phones
from gameplay.bots.levels import LEVELS
from gameplay.catalogue.enabled_games import offered_games, offered_or_404
from gameplay.friends import hosting, joining, queries
from gameplay.friends.forms import GuestForm, RoomForm
from gameplay.friends.models import Room
from gameplay.friends.queries import ROOM, ROOMS, RoomView
from gameplay.online.devices import device_of, with_device_key
from gameplay.online.seat_links import SpentLink, link_of_device
from gameplay.play.seen_hand import options_in_play
from gameplay.rules.registry import PLAYABLE
from gameplay.topics import RESULTS
from ledger.feed.scopes import Scope
from ledger.feed.streams import live_page
from ledger.feed.topics import topic
from ledger.store import Answer, CommandContext
from ledger.versions import Premise


def of_rooms(request: HttpRequest, club_id: UUID) -> Scope:
    club_for(actor_of(request.user), club_id)
    topics = tuple(topic(kind, club_id) for kind in (CLUB, ROOMS, RESULTS))
    return Scope(topics, None, lambda: [*map(_shown, queries.open_rooms_of(club_id))], _minute())


def of_room(request: HttpRequest, token: str) -> Scope:
    try:
        view = queries.view_by_link(token)
    except SpentLink:
        raise PermissionDenied from None
    room, device = view.room, device_of(request)
    topics = [topic(CLUB, room.club), topic(ROOM, room.id)]
    topics += [topic(kind, room.club) for kind in (RESULTS, ROOMS) if room.started]

    def shown() -> object:
        following = queries.next_room(view)
        return _shown(view), view.player_at(device), following and following.room.id

    return Scope(tuple(topics), device, shown, _minute())


def by_link(page: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(page)
    def checked(request: HttpRequest, token: str) -> HttpResponse:
        try:
            view = queries.view_by_link(token)
        except SpentLink:
            advice = _("Ask whoever sent it to open another table.")
            return error_page(request, 403, "spent_link", _("This link no longer works."), advice)
        return page(request, view)

    return checked


@require_safe
@never_cache
@live_page(of_rooms)
def rooms(request: HttpRequest, club_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    club, listed = club_for(actor, club_id), queries.open_rooms_of(club_id)
    games = [game for game in offered_games() if game.id in PLAYABLE]
    last = Room.objects.filter(club=club_id).order_by("opened").last()
    games.sort(key=lambda game: not last or game.id != last.game)
    own_first = sorted(listed, key=lambda view: not view.player_of(actor))
    context = {
        **club_context(actor, club, "online"),
        "games": games,
        "rooms": [(view, view.player_of(actor)) for view in own_first],
    }
    return render(request, "friends/rooms.html", context)


@never_cache
def new_room(request: HttpRequest, club_id: UUID, game_id: str) -> HttpResponse:
    actor = actor_of(request.user)
    club, game = club_for(actor, club_id), offered_or_404(game_id)
    if game.id not in PLAYABLE:
        raise Http404
    form = RoomForm(posted(request), game=game, usual=queries.usual_setup(actor, club_id, game))
    device = device_of(request)
    if made := form.run(
        actor, lambda ctx, data: hosting.open_room(ctx, club_id, form.setup(), device)
    ):
        return redirect(Room.objects.get(id=made["id"]).path)
    context = {**club_context(actor, club, "online"), "game": game, "form": form}
    page = render(request, "friends/new_room.html", context, status=form.status)
    return with_device_key(request, page)


@login_not_required
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@live_page(of_room)
@by_link
def room(request: HttpRequest, view: RoomView) -> HttpResponse:
    """Only its button takes a seat, since a chat program opens links to preview them."""
    actor, device, found = actor_of(request.user), device_of(request), view.room
    own, earlier = view.player_at(device), queries.earlier_guest(found.club, device)
    known = own or earlier
    form = GuestForm(posted(request), initial={"name": known.name if known else ""})

    def join(ctx: CommandContext, data: dict[str, Any]) -> Answer:
        address = subscriber_of(request) or ""
        return joining.join_as_guest(ctx, found.id, data["name"], device, address)

    if form.run(actor, join):
        return redirect(found.path)
    member, link = queries.member_of(actor, found.club), link_of_device(device, found.id)
    context = {
        "club": Club.objects.get(id=found.club),
        "view": view,
        "room": found,
        "game": found.rules.game,
        "form": form,
        "own": own,
        "elsewhere": view.player_of(actor) if not own else None,
        "member": member and names_of([member])[0],
        "is_of_club": permissions.may(actor, May.SEE_CLUB, found.club),
        "is_kept_out": joining.is_kept_out(found, device, member),
        "may_host": queries.may_host(actor, found),
        "never_sat_down": link and not link.seen,
    }
    context |= _of_match(actor, view) if view.match else _of_waiting(request, view)
    page = render(request, "friends/room.html", context, status=form.status)
    return with_device_key(request, page)


@login_not_required
@require_POST
@by_link
def leave(request: HttpRequest, view: RoomView) -> HttpResponse:
    run_button(
        request, partial(joining.leave_room, room_id=view.room.id, device=device_of(request))
    )
    return redirect(view.room.path)


@require_POST
def join(request: HttpRequest, room_id: UUID) -> HttpResponse:
    return _press(request, room_id, partial(joining.join_as_member, device=device_of(request)))


@require_POST
def return_to_seat(request: HttpRequest, room_id: UUID) -> HttpResponse:
    return _press(request, room_id, partial(joining.return_to_seat, device=device_of(request)))


@require_POST
def remove(request: HttpRequest, room_id: UUID, person_id: UUID) -> HttpResponse:
    return _press(request, room_id, partial(hosting.remove_player, person=person_id))


@require_POST
def cancel(request: HttpRequest, room_id: UUID) -> HttpResponse:
    return _press(request, room_id, hosting.cancel_room)


@require_POST
def start(request: HttpRequest, room_id: UUID) -> HttpResponse:
    return _press(request, room_id, hosting.start_table, lambda: _seating(queries.view_of(room_id)))


@require_POST
def again(request: HttpRequest, room_id: UUID) -> HttpResponse:
    back = _press(request, room_id, partial(hosting.play_again, device=device_of(request)))
    following = queries.next_room(queries.view_of(room_id))
    return redirect(following.room.path) if following else back


def _press(
    request: HttpRequest,
    room_id: UUID,
    command: Callable[[CommandContext, UUID], Answer],
    rests_on: Callable[[], list[Premise]] = list,
) -> HttpResponse:
    """Then on to the table, if this device has a seat at a running one."""
    found = queries.room_for(actor_of(request.user), room_id)
    run_button(request, lambda ctx: command(ctx, room_id), rests_on=rests_on)
    view = queries.view_of(room_id)
    if view.status == "playing" and view.player_at(device_of(request)):
        return redirect("seat", room_id)
    return redirect(found.path)


def _of_waiting(request: HttpRequest, view: RoomView) -> dict[str, Any]:
    site, room = site_for_phones(request, ""), view.room
    address = site + room.path if site else request.build_absolute_uri(room.path)
    return {
        "address": address,
        "code": site and qr_code(address),
        "level": LEVELS[room.bots],
        "options": [
            (each.label, each.describe(room.rules.options[each.key]))
            for each in options_in_play(room.rules.game)
        ],
        "seating": _seating(view),
    }


def _of_match(actor: str, view: RoomView) -> dict[str, Any]:
    assert view.match
    scores = zip(names_of(view.match.people), view.match.totals, strict=True)
    return {
        "scores": sorted(scores, key=lambda each: -each[1]),
        "following": queries.next_room(view),
        "may_play_again": hosting.may_play_again(actor, view),
    }


def _seating(view: RoomView) -> list[Premise]:
    """Whether the match counts goes by who is there."""
    names, people = [each.name for each in view.players], [each.person for each in view.players]
    return [Premise(phrase("Players"), "、".join(names), people)]


def _shown(view: RoomView) -> object:
    return view.room.id, view.status, view.players, view.match and view.match.scored_hands


def _minute() -> int:
    """A room expires with no write."""
    return int(time.time()) // 60

"""Taking a seat in a waiting room, leaving it, and coming back to it on another device."""

import dataclasses
from uuid import UUID, uuid4

from clubs.access import permissions
from clubs.names.spelling import spelling_key
from frame.phrases import phrase
from frame.refusals import Refused
from frame.text_input import clean_line
from gameplay import events
from gameplay.friends import queries
from gameplay.friends.models import Room, RoomPlayer
from gameplay.friends.queries import RoomView
from gameplay.friends.regulations import BOT_NAME, LONGEST_GUEST_NAME
from gameplay.models import Match
from gameplay.online import presence, seat_links, storage
from gameplay.online.models import SeatLink
from ledger.rate_limits import RateLimit
from ledger.store import SERVER, Answer, CommandContext, Ledger, execute

# A whole hall may share one address.
JOINS = RateLimit("joins of online tables", 600)


def join_as_guest(
    ctx: CommandContext, room_id: UUID, name: str, device: str, address: str
) -> Answer:
    """The name is compared with nobody in the club. A guest who has a seat changes their name."""
    name = clean_line(name, LONGEST_GUEST_NAME)

    def decide(ledger: Ledger) -> None:
        view = waiting_room(room_id)
        room, own = view.room, view.player_at(device)
        if own and not own.is_guest:
            raise seat_links.device_has_seat(own.name)
        if is_kept_out(room, device):
            raise _removed()
        taken = [BOT_NAME, *(each.name for each in view.players if each != own)]
        if spelling_key(name) in map(spelling_key, taken):
            cause = phrase("Somebody at this table has that name. Choose another.")
            raise Refused("name_taken", cause)
        if not JOINS.take(address):
            cause = phrase("Too many have joined from this network. Try again in ten minutes.")
            raise Refused("too_many_joins", cause)
        before = queries.earlier_guest(room.club, device)
        if before and before.name == name and not _is_listed(room, before.id):
            _seat(view, device, person=before.id, name="", is_guest=True)
        elif not own or own.name != name:
            _seat(view, device, person=uuid4(), name=name, is_guest=True)

    return execute(ctx, room_id, ("join", name, device), decide)


def join_as_member(ctx: CommandContext, room_id: UUID, device: str) -> Answer:
    """A member who has a seat already moves it to this device."""
    room = queries.room_for(ctx.actor, room_id)
    permissions.require_open(room.club)

    def decide(ledger: Ledger) -> None:
        seat_member(ctx.actor, waiting_room(room_id), device)

    return execute(ctx, room_id, ("join", device), decide)


def leave_room(ctx: CommandContext, room_id: UUID, device: str) -> Answer:
    def decide(ledger: Ledger) -> None:
        if own := waiting_room(room_id).player_at(device):
            RoomPlayer.objects.filter(room=room_id, person=own.person).delete()
            unbind(room_id, own.person)

    # Only joining is limited, so whoever has just the link must be able to store nothing by this.
    has_seat = bool(seat_links.link_of_device(device, room_id))
    return execute(ctx, room_id, ("leave", device), decide, keeps_receipt=has_seat)


def return_to_seat(ctx: CommandContext, room_id: UUID, device: str) -> Answer:
    """For a member who has lost their device during the match. It is on the record.

    A running hand is neither void nor shown: a bot plays it out, and it counts. So nobody
    escapes a bad hand this way, and whoever gets hold of the account sees no cards that were dealt.
    """
    permissions.require_open(queries.room_for(ctx.actor, room_id).club)

    def decide(ledger: Ledger) -> None:
        view = queries.view_of(room_id)
        own, here = view.player_of(ctx.actor), view.player_at(device)
        if not own or not view.match or view.status != "playing":
            raise Refused("not_seated", phrase("You are not playing at this table."))
        if here and here != own:
            raise seat_links.device_has_seat(here.name)
        if not here:
            _hand_over(ledger, view.match, own.person)
            _bind(view.room, own.person, device)

    # Only the server writes during a hand. The event still names whoever asked.
    as_server = dataclasses.replace(ctx, actor=SERVER, author=ctx.actor)
    return execute(as_server, room_id, ("return", ctx.actor, device), decide)


def waiting_room(room_id: UUID) -> RoomView:
    view = queries.view_of(room_id)
    if view.match:
        raise Refused("started", phrase("This table has started already."))
    if view.status == "cancelled":
        raise Refused("cancelled", phrase("This table was cancelled."))
    if view.status == "expired":
        raise Refused("expired", phrase("This table waited too long, and has closed."))
    return view


def seat_member(actor: str, view: RoomView, device: str) -> None:
    """In place of the guest that this device was, if they joined before signing in."""
    room, here = view.room, view.player_at(device)
    person = queries.member_of(actor, room.club)
    if person is None:
        cause = phrase("Your account is not linked to a member of this club. Join by name.")
        raise Refused("not_a_member", cause)
    if here and not here.is_guest and here.person != person:
        raise seat_links.device_has_seat(here.name)
    if is_kept_out(room, device, person):
        raise _removed()
    account, rows = permissions.account_id(actor), RoomPlayer.objects.filter(room=room)
    if not rows.filter(person=person).update(account=account):
        _seat(view, device, person=person, name="", is_guest=False, account_id=account)
        return
    if here and here.is_guest:
        rows.filter(person=here.person).delete()
        unbind(room.id, here.person)
    unbind(room.id, person)
    _bind(room, person, device)


def is_kept_out(room: Room, device: str, member: UUID | None = None) -> bool:
    links = SeatLink.objects.filter(valid_for=room.id, device=device).exclude(device="")
    people = [*links.values_list("person", flat=True), *filter(None, [member])]
    return RoomPlayer.objects.filter(room=room, person__in=people, removed=True).exists()


def unbind(room_id: UUID, person: UUID) -> None:
    seat_links.links_of(room_id).filter(person=person).update(revoked=True)


def _seat(view: RoomView, device: str, person: UUID, **fields: object) -> None:
    """In the place that the device has, or else in the next."""
    room = view.room
    if own := view.player_at(device):
        RoomPlayer.objects.filter(room=room, person=own.person).update(person=person, **fields)
        unbind(room.id, own.person)
    elif view.empty_seats:
        RoomPlayer.objects.create(room=room, club=room.club, person=person, **fields)
    else:
        raise Refused("full", phrase("This table is full."))
    _bind(room, person, device)


def _bind(room: Room, person: UUID, device: str) -> None:
    seat_links.open_link(seat_links.first_links(room.club, room.id, [person])[person].token, device)


def _hand_over(ledger: Ledger, match: Match, person: UUID) -> None:
    if person in presence.connected([match.stream]):
        cause = phrase(
            "Your seat is open on another device. Play there, or close that page and try again "
            "in half a minute."
        )
        raise Refused("seat_in_use", cause)
    table, seat = storage.table_in(ledger, match), match.people.index(person)
    table.vacate(seat)
    storage.save(match, table)
    ledger.append(match.stream, events.SeatLinkReplaced(seat, None))
    unbind(match.stream, person)


def _is_listed(room: Room, person: UUID) -> bool:
    return RoomPlayer.objects.filter(room=room, person=person).exists()


def _removed() -> Refused:
    return Refused("removed", phrase("The host has taken you off this table."))

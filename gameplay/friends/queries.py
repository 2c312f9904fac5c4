"""Reading waiting rooms."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import Literal, NamedTuple
from uuid import UUID

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.access import permissions
from clubs.access.permissions import May
from clubs.aliases import aliases_of
from clubs.models import Club, Person
from clubs.queries import members_of
from gameplay.club_tables.suggestions import last_table
from gameplay.friends import regulations
from gameplay.friends.models import Room, RoomPlayer
from gameplay.friends.regulations import ROOM_LASTS, Setup
from gameplay.models import Match
from gameplay.online.hooks import Venue
from gameplay.online.models import SeatLink
from gameplay.online.regulations import USUAL_SECONDS
from gameplay.online.seat_links import SpentLink, link_of_device
from gameplay.rules.options import complete_options
from gameplay.rules.protocol import Game
from gameplay.rules.registry import usual_seats

# Topics: one room with its players, and all of a club's.
ROOM, ROOMS = "room", "rooms"
MOST_LISTED = 100

Status = Literal["waiting", "playing", "over", "cancelled", "expired"]


class Joined(NamedTuple):
    person: UUID
    name: str
    is_guest: bool
    is_host: bool
    account: UUID | None


class RoomView(NamedTuple):
    room: Room
    players: list[Joined]
    match: Match | None

    @property
    def status(self) -> Status:
        if self.match:
            return "over" if self.match.confirmed else "playing"
        # One that has started has no match if a referee has removed that.
        if self.room.cancelled or self.room.started:
            return "cancelled"
        return "waiting" if timezone.now() < self.expires else "expired"

    @property
    def expires(self) -> datetime:
        return self.room.opened + ROOM_LASTS

    @property
    def empty_seats(self) -> range:
        return range(len(self.players), self.room.seats)

    @property
    def counts(self) -> bool:
        """Whether it would, if it started now."""
        has_member = not all(each.is_guest for each in self.players)
        return self.room.counts and has_member and not self.empty_seats

    def player_at(self, device: str) -> Joined | None:
        link = link_of_device(device, self.room.id)
        return next((each for each in self.players if link and each.person == link.person), None)

    def player_of(self, actor: str) -> Joined | None:
        account = permissions.account_id(actor)
        return next((each for each in self.players if account and each.account == account), None)


def views_of(rooms: Sequence[Room]) -> list[RoomView]:
    """In the same few queries for any number of them."""
    rows = list(RoomPlayer.objects.filter(room__in=rooms, removed=False).order_by("id"))
    people = Person.objects.in_bulk({row.person for row in rows})
    matches = Match.objects.in_bulk([room.id for room in rooms if room.started])
    hosts, players = {room.id: room.host_id for room in rooms}, defaultdict(list)
    for row in rows:
        name = people[row.person].name if row.person in people else row.name
        is_host = bool(row.account_id) and row.account_id == hosts[row.room_id]
        players[row.room_id].append(Joined(row.person, name, row.is_guest, is_host, row.account_id))
    return [RoomView(room, players[room.id], matches.get(room.id)) for room in rooms]


def view_of(room_id: UUID) -> RoomView:
    return views_of([get_object_or_404(Room, id=room_id)])[0]


def view_by_link(token: str) -> RoomView:
    room = Room.objects.filter(token=token).first()
    if room is None or permissions.is_closed(room.club):
        raise SpentLink
    return views_of([room])[0]


def room_for(actor: str, room_id: UUID) -> Room:
    room = get_object_or_404(Room, id=room_id)
    permissions.require(actor, May.SEE_CLUB, room.club)
    return room


def may_host(actor: str, room: Room) -> bool:
    is_host = bool(room.host_id) and room.host_id == permissions.account_id(actor)
    return permissions.may(actor, May.SEE_CLUB if is_host else May.ORGANIZE, room.club)


def member_of(actor: str, club: UUID) -> UUID | None:
    """The present member whom the account is. Anybody else joins as a guest."""
    person = permissions.person_of(actor, club)
    is_present = person and members_of(club).filter(person=person).exists()
    return person if is_present and permissions.may(actor, May.SEE_CLUB, club) else None


def unfinished_rooms() -> QuerySet[Room]:
    waiting = Q(started=False, cancelled=False, opened__gt=timezone.now() - ROOM_LASTS)
    playing = Match.objects.filter(online__isnull=False, confirmed=False).values("stream")
    return Room.objects.filter(waiting | Q(id__in=playing))


def dead_rooms() -> QuerySet[Room]:
    """Those that never started, and can be deleted with their guests' names."""
    long_ago = timezone.now() - ROOM_LASTS - regulations.DEAD_ROOM_STAYS
    return Room.objects.filter(started=False, opened__lt=long_ago)


def links_of_dead_rooms() -> QuerySet[SeatLink]:
    return SeatLink.objects.filter(valid_for__in=dead_rooms().values("id"))


def open_rooms_of(club: UUID) -> list[RoomView]:
    """Those that are waiting first, and then the newest."""
    rooms = unfinished_rooms().filter(club=club).order_by("started", "-opened")
    return views_of(list(rooms[:MOST_LISTED]))


def next_room(view: RoomView) -> RoomView | None:
    """The one for playing again, while it can be joined or is being played."""
    rooms = list(unfinished_rooms().filter(id=view.room.again)) if view.room.again else []
    return next(iter(views_of(rooms)), None)


def earlier_guest(club: UUID, device: str) -> Person | None:
    """Whom this device last played as, without an account. Never one who is merged into another."""
    own = SeatLink.objects.filter(club=club, device=device, revoked=False).values("person")
    rows = RoomPlayer.objects.filter(person__in=own, is_guest=True, room__started=True)
    last = rows.filter(removed=False).order_by("id").last() if device else None
    if last is None or aliases_of(club)[last.person] != last.person:
        return None
    return Person.objects.filter(id=last.person, erased=False).first()


def setup_of(room: Room) -> Setup:
    stored = Setup(*(getattr(room, name) for name in Setup._fields))
    return stored._replace(options=room.rules.options)


def usual_setup(actor: str, club: UUID, game: Game) -> Setup:
    """As this host last chose, or else with the rules of the club's last table of that game."""
    own = Room.objects.filter(club=club, game=game.id, host=permissions.account_id(actor))
    if room := own.order_by("opened").last():
        return setup_of(room)
    last = last_table(club, game.id)
    return Setup(
        game.id,
        last.rules.options if last else complete_options(game.options, None),
        len(last.seats) if last else usual_seats(game),
        regulations.USUAL_HANDS,
        USUAL_SECONDS,
        regulations.USUAL_BOTS,
        counts=False,
    )


def venue_of(valid_for: UUID, person: UUID) -> Venue | None:
    room = Room.objects.filter(id=valid_for).first()
    if room is None:
        return None
    title = f"{Club.objects.get(id=room.club).name} · {room.rules.game.name.say(_)}"
    return Venue(title, room.path)

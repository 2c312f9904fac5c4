"""What a host does: opening a waiting room, and starting or cancelling its table."""

from uuid import UUID, uuid5

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _
from msgspec.structs import replace

from clubs.access import permissions
from clubs.access.permissions import May
from clubs.models import Person
from clubs.queries import club_for
from frame.phrases import phrase
from frame.refusals import Refused, require_within
from gameplay import events
from gameplay.bots.levels import LEVELS
from gameplay.catalogue.enabled_games import require_offered
from gameplay.club_tables.commands import table_opened
from gameplay.club_tables.suggestions import Scoring
from gameplay.friends import queries, regulations
from gameplay.friends.joining import seat_member, unbind, waiting_room
from gameplay.friends.models import Room, RoomPlayer
from gameplay.friends.queries import RoomView
from gameplay.friends.regulations import MOST_HANDS, MOST_TABLES, Setup
from gameplay.online.regulations import SECONDS
from gameplay.rules.events import one_of
from gameplay.rules.registry import require_playable, rules_for
from ledger.store import Answer, CommandContext, Ledger, execute, lock_people


def open_room(ctx: CommandContext, club: UUID, setup: Setup, device: str = "") -> Answer:
    """With a `device`, a host who is a member takes the first seat."""
    club_for(ctx.actor, club)
    room_id = ctx.stream_id("room")

    def decide(ledger: Ledger) -> Answer:
        _open(ctx.actor, room_id, club, setup, device)
        return {"id": room_id}

    return execute(ctx, room_id, ("open_room", club, setup, device), decide, _account_of(ctx))


def play_again(ctx: CommandContext, room_id: UUID, device: str = "") -> Answer:
    """A room like it, which the old one leads its players to. If there is one already, that."""
    permissions.require_open(queries.room_for(ctx.actor, room_id).club)
    new_id = ctx.stream_id("room")

    def decide(ledger: Ledger) -> Answer:
        view = queries.view_of(room_id)
        if view.status != "over":
            raise Refused("not_over", phrase("This table has not finished its match."))
        if not may_play_again(ctx.actor, view):
            cause = phrase("Only this table's host and players can ask for another match.")
            raise Refused("not_seated", cause)
        if following := queries.next_room(view):
            return {"id": following.room.id}
        _open(ctx.actor, new_id, view.room.club, queries.setup_of(view.room), device)
        Room.objects.filter(id=room_id).update(again=new_id)
        return {"id": new_id}

    return execute(ctx, room_id, ("play_again", device), decide, [new_id, *_account_of(ctx)])


def may_play_again(actor: str, view: RoomView) -> bool:
    is_of_club = permissions.may(actor, May.SEE_CLUB, view.room.club)
    return is_of_club and (bool(view.player_of(actor)) or queries.may_host(actor, view.room))


def remove_player(ctx: CommandContext, room_id: UUID, person: UUID) -> Answer:
    """They can't join this room again from that device, or with that account."""
    _require_host(ctx.actor, room_id)

    def decide(ledger: Ledger) -> None:
        waiting_room(room_id)
        RoomPlayer.objects.filter(room=room_id, person=person).update(removed=True, name="")
        unbind(room_id, person)

    return execute(ctx, room_id, ("remove_player", person), decide)


def cancel_room(ctx: CommandContext, room_id: UUID) -> Answer:
    _require_host(ctx.actor, room_id)

    def decide(ledger: Ledger) -> None:
        if not Room.objects.filter(id=room_id, started=False).update(cancelled=True):
            raise Refused("started", phrase("This table has started already."))

    return execute(ctx, room_id, "cancel_room", decide)


def start_table(ctx: CommandContext, room_id: UUID) -> Answer:
    """Bots take the empty seats. A table that has started stays as it is."""
    _require_host(ctx.actor, room_id)

    def decide(ledger: Ledger) -> None:
        if queries.view_of(room_id).match:
            return
        view = waiting_room(room_id)
        if not view.players:
            raise Refused("nobody", phrase("Nobody has joined this table yet."))
        require_offered(view.room.rules.game)
        lock_people(view.room.club)
        ledger.append(room_id, _match_of(view))
        RoomPlayer.objects.filter(room=room_id).update(name="")
        Room.objects.filter(id=room_id).update(started=True)

    return execute(ctx, room_id, "start_table", decide)


def _open(actor: str, room_id: UUID, club: UUID, setup: Setup, device: str) -> None:
    permissions.require_open(club)
    rules = rules_for(setup.game, setup.options, setup.seats)
    require_playable(rules.game)
    require_offered(rules.game)
    require_within("bad_hands", phrase("Hands in a match"), setup.hands, 1, MOST_HANDS)
    require_within("bad_clock", phrase("Seconds for a decision"), setup.seconds, *SECONDS)
    one_of("bots", setup.bots, LEVELS)
    host = permissions.account_id(actor)
    if host and queries.unfinished_rooms().filter(host=host).count() >= MOST_TABLES:
        cause = phrase(
            "You have opened %(limit)s tables that are still waiting or playing. "
            "Cancel one, or let one finish.",
            limit=MOST_TABLES,
        )
        raise Refused("too_many_tables", cause)
    chosen = setup._replace(options=rules.options)._asdict()
    Room.objects.create(id=room_id, club=club, host_id=host, **chosen)
    if device and queries.member_of(actor, club):
        seat_member(actor, waiting_room(room_id), device)


def _match_of(view: RoomView) -> events.MatchOpened:
    """It makes the people who are new. Only a member's seat is rated."""
    room = view.room
    bots = [Person(uuid5(room.club, f"bot {n}"), regulations.BOT_NAME) for n in view.empty_seats]
    guests = [Person(each.person, each.name) for each in view.players if each.is_guest]
    Person.objects.bulk_create([*guests, *bots], ignore_conflicts=True)
    seats = [events.Seat(each.person, view.counts and not each.is_guest) for each in view.players]
    seats += [events.Seat(each.id, False) for each in bots]
    levels = [""] * len(view.players) + [room.bots] * len(bots)
    scoring, people = Scoring(room.options, "", room.hands), [seat.person for seat in seats]
    return replace(
        table_opened(room.club, room.rules.game, scoring, people, rated=False),
        seats=seats,
        online=events.Online(room.seconds, levels, regulations.FIRST_DEAL_WAITS_SECONDS),
    )


def _require_host(actor: str, room_id: UUID) -> None:
    room = queries.room_for(actor, room_id)
    permissions.require_open(room.club)
    if not queries.may_host(actor, room):
        raise PermissionDenied(_("Only whoever opened this table, or an organizer, can do that."))


def _account_of(ctx: CommandContext) -> list[UUID]:
    """To lock, so that two requests at once can't pass the limit on tables."""
    return [account] if (account := permissions.account_id(ctx.actor)) else []

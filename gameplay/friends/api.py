"""The routes of waiting rooms: a member's by account, and a guest's by link and device key."""

from typing import Any
from uuid import UUID

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access.authentication import hash_secret
from clubs.access.routes import Route, reads, writes
from clubs.queries import club_for
from frame.addresses import subscriber_of
from frame.api import PlainSerializer
from gameplay.bots.levels import LEVELS
from gameplay.friends import hosting, joining, queries, regulations
from gameplay.friends.queries import RoomView
from gameplay.friends.regulations import Setup
from gameplay.online.api import DeviceRoute
from gameplay.online.devices import device_of
from gameplay.online.regulations import USUAL_SECONDS


class NewRoomSerializer(PlainSerializer):
    game = serializers.CharField(max_length=32)
    seats = serializers.IntegerField()
    options = serializers.DictField(default=dict)
    hands = serializers.IntegerField(default=regulations.USUAL_HANDS)
    seconds = serializers.IntegerField(default=USUAL_SECONDS, help_text="For each decision.")
    bots = serializers.CharField(
        max_length=16,
        default=regulations.USUAL_BOTS,
        help_text=f"The level of those that fill the empty seats: {', '.join(LEVELS)}.",
    )
    counts = serializers.BooleanField(
        default=False, help_text="For the season and the online rating, unless a bot has a seat."
    )


class RoomPlayerSerializer(PlainSerializer):
    person = serializers.UUIDField()
    name = serializers.CharField()
    guest = serializers.BooleanField(source="is_guest")
    host = serializers.BooleanField(source="is_host")


class RoomSerializer(NewRoomSerializer):
    id = serializers.UUIDField(help_text="Also its match's, once it has started.")
    status = serializers.CharField(help_text="waiting, playing, over, cancelled or expired.")
    expires = serializers.DateTimeField(help_text="Unless it has started.")
    players = RoomPlayerSerializer(many=True, help_text="In playing order, without the bots.")


class RoomLinkSerializer(PlainSerializer):
    token = serializers.CharField()
    path = serializers.CharField(help_text="Of the page to share.")


class OpenedRoomSerializer(RoomSerializer, RoomLinkSerializer):
    pass


class JoinedRoomSerializer(RoomSerializer):
    person = serializers.UUIDField(allow_null=True, help_text="Whose seat this device has.")
    again = serializers.CharField(
        allow_null=True, help_text="For a player: the token of the room for playing again."
    )


class RoomGuestSerializer(PlainSerializer):
    name = serializers.CharField(max_length=regulations.LONGEST_GUEST_NAME)


class DeviceKeySerializer(PlainSerializer):
    device = serializers.RegexField(
        r"^[!-~]{32,128}$", help_text="The key that will be sent as `Authorization: Device <key>`."
    )


class Rooms(Route):
    @reads("The club's online tables that are waiting or playing", RoomSerializer(many=True))
    def get(self, request: Request, club_id: UUID) -> Response:
        club_for(self.actor, club_id)
        rooms = [*map(_fields_of, queries.open_rooms_of(club_id))]
        return Response(RoomSerializer(rooms, many=True).data)

    @writes("Open an online table's waiting room", NewRoomSerializer, OpenedRoomSerializer, 201)
    def post(self, request: Request, club_id: UUID) -> Response:
        club_for(self.actor, club_id)
        setup = Setup(**self.given(NewRoomSerializer))
        return _opened(hosting.open_room(self.ctx(), club_id, setup)["id"])


class OneRoom(Route):
    @reads("A waiting room", RoomSerializer)
    def get(self, request: Request, room_id: UUID) -> Response:
        queries.room_for(self.actor, room_id)
        return _room(room_id)

    @writes("Cancel a table that has not started", None, RoomSerializer)
    def delete(self, request: Request, room_id: UUID) -> Response:
        hosting.cancel_room(self.ctx(), room_id)
        return _room(room_id)


class RoomLink(Route):
    @reads("The link by which anybody can join", RoomLinkSerializer)
    def get(self, request: Request, room_id: UUID) -> Response:
        return Response(RoomLinkSerializer(queries.room_for(self.actor, room_id)).data)


class Starting(Route):
    @writes("Start the match, with bots in the empty seats", None, RoomSerializer)
    def post(self, request: Request, room_id: UUID) -> Response:
        hosting.start_table(self.ctx(), room_id)
        return _room(room_id)


class PlayingAgain(Route):
    @writes("Open a room for the same people", None, OpenedRoomSerializer, 201)
    def post(self, request: Request, room_id: UUID) -> Response:
        return _opened(hosting.play_again(self.ctx(), room_id)["id"])


class MemberJoining(Route):
    @writes("Join as the member whom this account is", DeviceKeySerializer, RoomSerializer)
    def post(self, request: Request, room_id: UUID) -> Response:
        queries.room_for(self.actor, room_id)
        device = hash_secret(self.given(DeviceKeySerializer)["device"])
        joining.join_as_member(self.ctx(), room_id, device)
        return _room(room_id)


class Returning(Route):
    @writes("Move your seat to a new device during the match", DeviceKeySerializer, RoomSerializer)
    def post(self, request: Request, room_id: UUID) -> Response:
        queries.room_for(self.actor, room_id)
        device = hash_secret(self.given(DeviceKeySerializer)["device"])
        joining.return_to_seat(self.ctx(), room_id, device)
        return _room(room_id)


class Removing(Route):
    @writes("Take somebody off a table that has not started", None, RoomSerializer)
    def delete(self, request: Request, room_id: UUID, person_id: UUID) -> Response:
        hosting.remove_player(self.ctx(), room_id, person_id)
        return _room(room_id)


class GuestJoining(DeviceRoute):
    @reads("A waiting room, by its link", JoinedRoomSerializer)
    def get(self, request: Request, token: str) -> Response:
        view = queries.view_by_link(token)
        own = view.player_at(device_of(request._request))
        following = queries.next_room(view) if own else None
        fields = _fields_of(view) | {
            "players": view.players if own or view.status == "waiting" else [],
            "person": own and own.person,
            "again": following and following.room.token,
        }
        return Response(JoinedRoomSerializer(fields).data)

    @writes("Join as a guest, or change your name", RoomGuestSerializer, JoinedRoomSerializer)
    def post(self, request: Request, token: str) -> Response:
        room, device = queries.view_by_link(token).room, self.device
        name, address = self.given(RoomGuestSerializer)["name"], subscriber_of(request._request)
        joining.join_as_guest(self.ctx(), room.id, name, device, address or "")
        return self.get(request, token)

    @writes("Leave a table that has not started", None, JoinedRoomSerializer)
    def delete(self, request: Request, token: str) -> Response:
        joining.leave_room(self.ctx(), queries.view_by_link(token).room.id, self.device)
        return self.get(request, token)


def _fields_of(view: RoomView) -> dict[str, Any]:
    return vars(view.room) | {
        "status": view.status,
        "expires": view.expires,
        "players": view.players,
        "path": view.room.path,
        "counts": view.counts if view.match else view.room.counts,
    }


def _room(room_id: UUID) -> Response:
    return Response(RoomSerializer(_fields_of(queries.view_of(room_id))).data)


def _opened(room_id: UUID) -> Response:
    return Response(OpenedRoomSerializer(_fields_of(queries.view_of(room_id))).data, 201)

from uuid import UUID

from django.utils.cache import add_never_cache_headers
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access.permissions import May
from clubs.access.routes import Appended, Expecting, WithReason, reads, writes
from frame.api import PartSerializer, PlainSerializer
from gameplay.online.api import DeviceRoute
from gameplay.online.rulings import MOST_MINUTES_ADDED
from gameplay.online.seat_links import link_for_another_device
from gameplay.online.serializers import DeviceLinkSerializer, TableStatusSerializer, TakenSerializer
from tournaments import current, steady_time
from tournaments.online import link_holders, links, tables
from tournaments.online.link_holders import LinkHolder
from tournaments.online.links import PlayerLink
from tournaments.public.api import PlayerDaySerializer, day_data
from tournaments.routes import TournamentRoute


class PlayerLinkSerializer(PlainSerializer):
    entry = serializers.IntegerField()
    person = serializers.UUIDField()
    name = serializers.CharField()
    is_substitute = serializers.BooleanField()
    opened = serializers.BooleanField()
    path = serializers.CharField(allow_null=True, help_text="`/s/{token}/`, until it is opened.")


class OpenTableSerializer(PlainSerializer):
    round = serializers.IntegerField()
    table = serializers.IntegerField()
    status = TableStatusSerializer()


class SomeTablesSerializer(Expecting):
    table = serializers.IntegerField(default=None, help_text="Left out, all of the round's.")


class TablesPauseSerializer(SomeTablesSerializer):
    paused = serializers.BooleanField()


class TablesTimeSerializer(SomeTablesSerializer):
    minutes = serializers.IntegerField(min_value=1, max_value=MOST_MINUTES_ADDED)


class OwnDaySerializer(PlayerDaySerializer):
    to_play = serializers.UUIDField(allow_null=True, help_text="The match that waits for them.")
    seconds_left = serializers.IntegerField(allow_null=True, help_text="On the round's clock.")


def _link_data(link: PlayerLink) -> object:
    told = {"opened": link.path is None, "path": link.path}
    return PlayerLinkSerializer(link.player._asdict() | told).data


def _private(data: object) -> Response:
    response = Response(data)
    add_never_cache_headers(response)
    return response


class PlayerLinks(TournamentRoute):
    @reads(
        "Each player's private link", PlayerLinkSerializer(many=True), parameters=[PartSerializer]
    )
    def get(self, request: Request, tournament_id: UUID) -> Response:
        snapshot = self.snapshot(May.ORGANIZE)
        players = self.part_of(links.players_online(snapshot.tournament, snapshot.state))
        return _private([*map(_link_data, links.links_for(snapshot.tournament, players))])


class LinkReplacing(TournamentRoute):
    @writes(
        "Give a player a new link, and void their running hand", WithReason, PlayerLinkSerializer
    )
    def post(self, request: Request, tournament_id: UUID, person_id: UUID) -> Response:
        self.run(links.replace_link, WithReason)
        snapshot = self.snapshot(May.ORGANIZE)
        player = links.player_online(snapshot.tournament, snapshot.state, person_id)
        return _private(_link_data(*links.links_for(snapshot.tournament, [player])))


class OpenTables(TournamentRoute):
    @reads(
        "Who is at each online table", OpenTableSerializer(many=True), parameters=[PartSerializer]
    )
    def get(self, request: Request, tournament_id: UUID) -> Response:
        found = tables.open_tables(self.tournament(May.REFEREE).stream)
        return Response(OpenTableSerializer(self.part_of(found), many=True).data)


class Pausing(TournamentRoute):
    @writes("Pause a round's online tables, or let them go on", TablesPauseSerializer, Appended)
    def post(self, request: Request, tournament_id: UUID, number: int) -> Response:
        return self.run(tables.set_paused, TablesPauseSerializer)


class AddingTime(TournamentRoute):
    @writes("Give a round's online tables time", TablesTimeSerializer, Appended, needs_key=True)
    def post(self, request: Request, tournament_id: UUID, number: int) -> Response:
        return self.run(tables.add_time, TablesTimeSerializer)


class HoldersRoute(DeviceRoute):
    def holder(self) -> LinkHolder:
        return link_holders.holder_of(self.request._request, self.kwargs["tournament_id"])


class OwnDay(HoldersRoute):
    @reads("The day of the player whose link this device has opened", OwnDaySerializer)
    def get(self, request: Request, tournament_id: UUID) -> Response:
        holder, snapshot = self.holder(), current.snapshot_of(tournament_id)
        state = snapshot.state
        clock = state.rounds[-1].clock_in_use if state.rounds else None
        own = {
            "to_play": holder.match_to_play(state),
            "seconds_left": clock.left(steady_time.now()) if clock else None,
        }
        return _private(OwnDaySerializer(day_data(snapshot, holder.entry) | own).data)


class OwnCheckIn(HoldersRoute):
    @writes("Check in for an online stage", None, TakenSerializer)
    def post(self, request: Request, tournament_id: UUID) -> Response:
        link_holders.check_in(self.ctx(), self.holder())
        return Response({"taken": True})


class OwnDevices(HoldersRoute):
    @writes("A link for another device of this link's player", None, DeviceLinkSerializer)
    def post(self, request: Request, tournament_id: UUID) -> Response:
        link = link_for_another_device(self.holder().link)
        return Response({"path": link.path, "token": link.token})

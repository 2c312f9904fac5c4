"""The routes of club nights."""

from typing import Any
from uuid import UUID

from django.http import HttpResponseBase
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access.feeds import FeedRoute, follows
from clubs.access.permissions import May
from clubs.access.routes import Route, reads, writes
from clubs.models import LONGEST_NAME
from clubs.queries import club_for
from frame.api import Id, PartSerializer, PlainSerializer
from gameplay.matches.regulations import DEPTHS
from tournaments.nights import commands, ending, queries
from tournaments.nights.commands import MOST_NAMES, MOST_PEOPLE, RollCall
from tournaments.nights.scopes import of_night


class ArrivalsSerializer(PlainSerializer):
    came = serializers.ListField(child=Id(), max_length=MOST_PEOPLE, default=list)
    names = serializers.ListField(
        child=serializers.CharField(max_length=LONGEST_NAME),
        max_length=MOST_NAMES,
        default=list,
        help_text="Members' names or numbers, or guests' names. An unknown one is a new guest.",
    )
    namesakes = serializers.BooleanField(default=False, help_text="All of `names` are new people.")


class RollCallSerializer(ArrivalsSerializer):
    left = serializers.ListField(child=Id(), max_length=MOST_PEOPLE, default=list)


class NightScoringSerializer(PlainSerializer):
    game = serializers.CharField(max_length=32)
    options = serializers.DictField()
    depth = serializers.ChoiceField(list(DEPTHS), help_text="Not paper.")
    hands = serializers.IntegerField()
    table_size = serializers.IntegerField()
    rated = serializers.BooleanField()


class ListedNightSerializer(PlainSerializer):
    id = serializers.UUIDField()
    started = serializers.DateTimeField()
    ended = serializers.BooleanField()
    game = serializers.CharField()
    came = serializers.IntegerField()


class AttendeeSerializer(PlainSerializer):
    person = serializers.UUIDField(source="id")
    name = serializers.CharField()
    here = serializers.BooleanField(source="is_here")


class NightTableSerializer(PlainSerializer):
    id = serializers.UUIDField(source="match.stream", help_text="The id of its match.")
    draw = serializers.IntegerField()
    number = serializers.IntegerField()
    players = AttendeeSerializer(many=True, help_text="In playing order.")
    totals = serializers.ListField(source="match.totals", child=serializers.IntegerField())
    playing = serializers.BooleanField(source="is_playing")
    confirmed = serializers.BooleanField(source="match.confirmed")


class NightRankSerializer(PlainSerializer):
    rank = serializers.IntegerField()
    person = serializers.UUIDField(source="person.id")
    name = serializers.CharField(source="person.name")
    matches = serializers.IntegerField(source="tally.matches")
    hand_points = serializers.IntegerField(source="tally.hand_points")
    match_points = serializers.CharField(source="tally.match_points", help_text="Such as 7/3.")
    first_places = serializers.IntegerField(source="tally.first_places")


class EveningSerializer(PlainSerializer):
    id = serializers.UUIDField(source="night.id")
    club = serializers.UUIDField(source="night.club")
    started = serializers.DateTimeField(source="night.started")
    ended = serializers.BooleanField(source="night.ended")
    scoring = NightScoringSerializer(source="night")
    people = AttendeeSerializer(many=True)
    tables = NightTableSerializer(many=True)
    ranking = NightRankSerializer(many=True, help_text="From the tables that have finished.")


def _evening(night_id: UUID, status: int = 200) -> Response:
    return Response(EveningSerializer(queries.read_evening(night_id)).data, status)


class Nights(Route):
    @reads(
        "A club's nights, the latest first",
        ListedNightSerializer(many=True),
        parameters=[PartSerializer],
    )
    def get(self, request: Request, club_id: UUID) -> Response:
        club_for(self.actor, club_id)
        nights = self.part_of(queries.nights_of(club_id))
        return Response(ListedNightSerializer(nights, many=True).data)

    @writes(
        "Begin a club night with those who came, or add them to the one under way",
        ArrivalsSerializer,
        EveningSerializer,
        201,
    )
    def post(self, request: Request, club_id: UUID) -> Response:
        club_for(self.actor, club_id, May.REFEREE)
        call = RollCall(**self.given(ArrivalsSerializer))
        return _evening(commands.begin_night(self.ctx(), club_id, call)["id"], 201)


class OneNight(Route):
    @reads("Who came to a club night, its tables and its ranking", EveningSerializer)
    def get(self, request: Request, night_id: UUID) -> Response:
        return _evening(queries.night_for(self.actor, night_id).id)


class NightFeed(FeedRoute):
    @follows("Follow a club night")
    def get(self, request: Request, night_id: UUID) -> HttpResponseBase:
        return self.follow(of_night)


class NightRoll(Route):
    @writes("Say who has come and who has left", RollCallSerializer, EveningSerializer)
    def post(self, request: Request, night_id: UUID) -> Response:
        queries.night_for(self.actor, night_id, May.REFEREE)
        commands.call_roll(self.ctx(), night_id, RollCall(**self.given(RollCallSerializer)))
        return _evening(night_id)


class NightScoring(Route):
    @writes("Change how its next tables are set up", NightScoringSerializer, EveningSerializer)
    def put(self, request: Request, night_id: UUID) -> Response:
        queries.night_for(self.actor, night_id, May.REFEREE)
        settings = self.given(NightScoringSerializer)
        commands.set_scoring(self.ctx(), night_id, **settings)
        return _evening(night_id)

    def stored(self) -> dict[str, Any]:
        night = queries.night_for(self.actor, self.kwargs["night_id"])
        stored = dict(NightScoringSerializer(night).data)
        # One game's options mean nothing to another.
        is_same = self.request.data.get("game", night.game) == night.game
        return stored if is_same else stored | {"options": {}}


class NightDraws(Route):
    @writes("Draw tables for those who are free", None, EveningSerializer, 201, needs_key=True)
    def post(self, request: Request, night_id: UUID) -> Response:
        commands.draw_tables(self.ctx(), night_id)
        return _evening(night_id, 201)

    @writes("Take back the last draw", None, EveningSerializer, needs_key=True)
    def delete(self, request: Request, night_id: UUID) -> Response:
        ending.take_draw_back(self.ctx(), night_id)
        return _evening(night_id)


class NightEnd(Route):
    @writes("End the night, and confirm its tables", None, None, 204)
    def post(self, request: Request, night_id: UUID) -> Response:
        ending.end_night(self.ctx(), night_id)
        return Response(status=204)

    @writes("Reopen it, and the tables that its end confirmed", None, EveningSerializer)
    def delete(self, request: Request, night_id: UUID) -> Response:
        ending.reopen_night(self.ctx(), night_id)
        return _evening(night_id)

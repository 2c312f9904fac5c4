from typing import get_args
from uuid import UUID

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access.permissions import May
from clubs.access.routes import Appended, Expecting, reads, writes
from frame.api import PlainSerializer
from ledger.feed.responses import cached_route
from tournaments import queries, steady_time
from tournaments.domain.regulations import MOST_MINUTES
from tournaments.entries.search import LONGEST_QUERY, MOST_FOUND, find_players
from tournaments.hall import commands, network
from tournaments.hall.scopes import of_clock
from tournaments.queries import announced
from tournaments.ranking.cuts import disputes
from tournaments.ranking.next_step import Step
from tournaments.rounds.seating import seats_of
from tournaments.routes import EntrySerializer, TournamentRoute, numbers
from tournaments.scopes import of_standings


class DisputeSerializer(PlainSerializer):
    stage = serializers.IntegerField()
    round = serializers.IntegerField(allow_null=True)
    gained = numbers()
    lost = numbers()


class ControlSerializer(PlainSerializer):
    next = serializers.ChoiceField(get_args(Step))
    stage = serializers.IntegerField()
    next_round = serializers.IntegerField()
    still_out = serializers.ListField(child=numbers(), help_text="Pairs of round and table.")
    disputes = DisputeSerializer(many=True)


class ClockSerializer(PlainSerializer):
    seconds_left = serializers.IntegerField(
        allow_null=True,
        help_text="Below 0 once time is up. Null with no clock, or once the round is over.",
    )
    running = serializers.BooleanField()


class ClockChangeSerializer(Expecting):
    running = serializers.BooleanField()
    minutes = serializers.IntegerField(
        default=None, min_value=1, max_value=MOST_MINUTES, help_text="Start again from this many."
    )


class ExtraTimeSerializer(Expecting):
    table = serializers.IntegerField()
    minutes = serializers.IntegerField(min_value=0, max_value=MOST_MINUTES)


class SeatQuerySerializer(PlainSerializer):
    q = serializers.CharField(
        max_length=LONGEST_QUERY, help_text="A name, pinyin, initials or number."
    )


class PlaceSerializer(PlainSerializer):
    round = serializers.IntegerField(source="round.number")
    table = serializers.IntegerField(allow_null=True, help_text="Null for a bye.")
    seat = serializers.IntegerField(allow_null=True, help_text="Counted from 1, as the hall does.")


class FoundSerializer(PlainSerializer):
    entry = EntrySerializer()
    places = PlaceSerializer(many=True)


class HallCheckSerializer(PlainSerializer):
    verdict = serializers.ChoiceField(get_args(network.Verdict))
    addresses = serializers.ListField(child=serializers.CharField())
    phone_seen = serializers.DateTimeField(allow_null=True)


class PosterSerializer(Expecting):
    address = serializers.CharField(max_length=64)
    public = serializers.BooleanField(
        default=True,
        help_text="False leaves a private tournament so: only the tables' codes then work.",
    )


class Control(TournamentRoute):
    @reads("Which tables are still out, and what to do next", ControlSerializer)
    def get(self, request: Request, tournament_id: UUID) -> Response:
        snapshot = self.snapshot(May.REFEREE)
        tournament, state, found = snapshot.tournament, snapshot.state, snapshot.once(disputes)
        control = {
            "next": queries.step_due(tournament, state, bool(found)),
            "stage": state.stage_number,
            "next_round": state.next_round,
            "still_out": [[played.number, table] for played, table in state.still_out],
            "disputes": found,
        }
        return Response(ControlSerializer(control).data)


class Clock(TournamentRoute):
    @reads("The round's clock", ClockSerializer)
    @cached_route(of_clock)
    def get(self, request: Request, tournament_id: UUID, number: int) -> Response:
        clock = queries.round_numbered(self.state(), number).clock_in_use
        left = clock.left(steady_time.now()) if clock else None
        return Response({"seconds_left": left, "running": bool(clock and clock.running_since)})

    @writes("Start, pause or resume the clock", ClockChangeSerializer, Appended)
    def post(self, request: Request, tournament_id: UUID, number: int) -> Response:
        data = self.given(ClockChangeSerializer)
        if data["running"]:
            return Response(
                commands.start_clock(self.ctx(data), tournament_id, number, data["minutes"])
            )
        return Response(commands.pause_clock(self.ctx(data), tournament_id, number))


class ExtraTime(TournamentRoute):
    @writes("Set one table's extra time", ExtraTimeSerializer, Appended)
    def post(self, request: Request, tournament_id: UUID, number: int) -> Response:
        return self.run(commands.give_extra_time, ExtraTimeSerializer)


class Seats(TournamentRoute):
    @reads("Find a player's seats", FoundSerializer(many=True), parameters=[SeatQuerySerializer])
    @cached_route(of_standings)
    def get(self, request: Request, tournament_id: UUID) -> Response:
        snapshot = self.snapshot()
        found = find_players(
            snapshot.state, self.given(SeatQuerySerializer, request.query_params)["q"]
        )
        rounds = snapshot.once(announced)
        rows = [
            {"entry": each, "places": seats_of(rounds, each.number)} for each in found[:MOST_FOUND]
        ]
        return Response(FoundSerializer(rows, many=True).data)


class HallCheck(TournamentRoute):
    @reads("Whether phones can reach this computer", HallCheckSerializer)
    def get(self, request: Request, tournament_id: UUID) -> Response:
        return Response(HallCheckSerializer(network.check_hall(self.tournament(May.ORGANIZE))).data)

    @writes("Publish the tournament, and choose its poster's address", PosterSerializer, Appended)
    def post(self, request: Request, tournament_id: UUID) -> Response:
        return self.run(commands.make_poster, PosterSerializer)

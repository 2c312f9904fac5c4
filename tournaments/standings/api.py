from typing import Any
from uuid import UUID

from django.http import Http404
from msgspec import to_builtins
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access.routes import reads
from frame.api import PlainSerializer
from tournaments import queries
from tournaments.domain.state import TournamentState
from tournaments.formats.registry import format_of
from tournaments.ranking import standings
from tournaments.routes import EntrySerializer, TournamentRoute, numbers


def _exact(source: Any = None) -> serializers.CharField:
    told = "Exact: a whole number, or a fraction such as 7/3."
    return serializers.CharField(source=source, help_text=told)


def _parting() -> serializers.ChoiceField:
    told = "What parted it from the row above; null where they tie."
    return serializers.ChoiceField(
        list(standings.criterion_names()), allow_null=True, help_text=told
    )


class ThroughSerializer(PlainSerializer):
    round = serializers.IntegerField(default=None, help_text="As they stood after this round.")


class StandingSerializer(PlainSerializer):
    entry = EntrySerializer(source="entrant")
    rank = serializers.IntegerField(allow_null=True, help_text="Null if disqualified.")
    parted_by = _parting()
    stage = serializers.IntegerField()
    group = numbers(allow_null=True, help_text="The group, and the place in it.")
    match_points = _exact("tally.match_points")
    hand_points = _exact("tally.hand_points")
    opponents = _exact("tally.opponents")
    progressive = _exact("tally.progressive")
    best_match = serializers.IntegerField(source="tally.best_match")
    first_places = serializers.IntegerField(source="tally.first_places")
    matches = serializers.IntegerField(source="tally.matches")
    byes = serializers.IntegerField(source="tally.byes")


class TeamSerializer(PlainSerializer):
    team = serializers.CharField()
    rank = serializers.IntegerField()
    parted_by = _parting()
    total = _exact()
    hand_points = _exact()
    counted = numbers(help_text="The entries that count.")


class BoxSerializer(PlainSerializer):
    sources = serializers.ListField(
        child=serializers.DictField(), help_text="Each a `seed`, or a `round`, `table` and `place`."
    )
    earned = serializers.ListField(child=serializers.IntegerField(allow_null=True))
    order = numbers(help_text="Once published, best first.")
    number = serializers.IntegerField(allow_null=True, help_text="The table's number in the hall.")
    decided = serializers.BooleanField()


class BracketSerializer(PlainSerializer):
    seeds = numbers()
    rounds = serializers.ListField(child=BoxSerializer(many=True))


class _AsItStood(TournamentRoute):
    def as_asked(self) -> tuple[TournamentState, int | None]:
        state = self.state()
        through = self.given(ThroughSerializer, self.request.query_params)["round"]
        return state, None if through is None else queries.round_numbered(state, through).number


class Leaderboard(_AsItStood):
    @reads("The standings", StandingSerializer(many=True), parameters=[ThroughSerializer])
    def get(self, request: Request, tournament_id: UUID) -> Response:
        return Response(StandingSerializer(standings.standings(*self.as_asked()), many=True).data)


class Teams(_AsItStood):
    @reads("The teams' standings", TeamSerializer(many=True), parameters=[ThroughSerializer])
    def get(self, request: Request, tournament_id: UUID) -> Response:
        rows = [
            {
                **row._asdict(),
                "total": row.total,
                "counted": [member.entry for member in row.counted],
            }
            for row in standings.team_table(*self.as_asked())
        ]
        return Response(TeamSerializer(rows, many=True).data)


class Bracket(TournamentRoute):
    @reads("A knockout stage's bracket", BracketSerializer)
    def get(self, request: Request, tournament_id: UUID, stage: int) -> Response:
        state = self.state()
        if stage > state.stage_number or not (bracket := format_of(state, stage).bracket()):
            raise Http404
        rounds = [
            [{**box._asdict(), "sources": to_builtins(box.sources)} for box in column]
            for column in bracket.columns
        ]
        return Response(BracketSerializer({"seeds": bracket.seeds, "rounds": rounds}).data)

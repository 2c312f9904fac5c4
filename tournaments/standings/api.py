from collections.abc import Callable
from typing import Any, TypeVar
from uuid import UUID

import msgspec
from django.http import Http404, HttpResponse, HttpResponseBase
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access.feeds import FeedRoute, follows
from clubs.access.routes import reads
from frame.api import PartSerializer, PlainSerializer
from ledger.feed.responses import cached_route
from tournaments import queries
from tournaments.formats.registry import brackets_of
from tournaments.ranking import standings
from tournaments.routes import EntrySerializer, TournamentRoute, numbers
from tournaments.scopes import of_standings

Row = TypeVar("Row")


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


_ASKED = [ThroughSerializer, PartSerializer]


class _AsItStood(TournamentRoute):
    def rows(self, work_out: Callable[..., list[Row]]) -> list[Row]:
        snapshot = self.snapshot()
        through = self.given(ThroughSerializer, self.request.query_params)["round"]
        if through is not None:
            queries.round_numbered(snapshot.state, through)
        return self.part_of(snapshot.once(work_out, through))


class Leaderboard(_AsItStood):
    @reads("The standings", StandingSerializer(many=True), parameters=_ASKED)
    @cached_route(of_standings)
    def get(self, request: Request, tournament_id: UUID) -> HttpResponse:
        rows = [_standing(row) for row in self.rows(standings.standings)]
        return HttpResponse(msgspec.json.encode(rows), content_type="application/json")


def _standing(row: standings.Standing) -> dict[str, Any]:
    """As `StandingSerializer` describes it. That takes twenty times as long, after each result."""
    entrant, tally = row.entrant, row.tally
    return {
        "entry": {
            "number": entrant.number,
            "person": entrant.person,
            "name": entrant.name,
            "unit": entrant.unit_name,
            "filler": entrant.filler,
            "fixed_table": entrant.fixed_table,
            "checked_in": entrant.checked_in,
            "withdrawn": entrant.withdrawn,
        },
        "rank": row.rank,
        "parted_by": row.parted_by,
        "stage": row.stage,
        "group": row.group,
        "match_points": str(tally.match_points),
        "hand_points": str(tally.hand_points),
        "opponents": str(tally.opponents),
        "progressive": str(tally.progressive),
        "best_match": tally.best_match,
        "first_places": tally.first_places,
        "matches": tally.matches,
        "byes": tally.byes,
    }


class Teams(_AsItStood):
    @reads("The teams' standings", TeamSerializer(many=True), parameters=_ASKED)
    @cached_route(of_standings)
    def get(self, request: Request, tournament_id: UUID) -> Response:
        rows = [
            {
                **row._asdict(),
                "total": row.total,
                "counted": [member.entry for member in row.counted],
            }
            for row in self.rows(standings.team_table)
        ]
        return Response(TeamSerializer(rows, many=True).data)


class Bracket(TournamentRoute):
    @reads("A knockout stage's bracket", BracketSerializer)
    @cached_route(of_standings)
    def get(self, request: Request, tournament_id: UUID, stage: int) -> Response:
        if not (bracket := self.snapshot().once(brackets_of).get(stage)):
            raise Http404
        rounds = [
            [{**box._asdict(), "sources": msgspec.to_builtins(box.sources)} for box in column]
            for column in bracket.columns
        ]
        return Response(BracketSerializer({"seeds": bracket.seeds, "rounds": rounds}).data)


class Feed(FeedRoute):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @follows("Follow the entries, the rounds and the results")
    def get(self, request: Request, tournament_id: UUID) -> HttpResponseBase:
        return self.follow(of_standings)

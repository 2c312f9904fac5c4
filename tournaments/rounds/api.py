from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access.permissions import May
from clubs.access.routes import Appended, Expecting, reads, writes
from frame.api import PlainSerializer
from ledger.feed.responses import cached_route
from ledger.models import Job
from ledger.serializers import JobSerializer, job_data
from tournaments import queries, steady_time
from tournaments.domain.regulations import MOST_ENTRIES
from tournaments.domain.state import Round, TournamentState
from tournaments.rounds import commands, drawing
from tournaments.rounds.draw_quality import report_on
from tournaments.rounds.drawing import draw_request
from tournaments.rounds.late_seats import seat_late_player
from tournaments.rounds.seating import tables_of
from tournaments.routes import MatchesSerializer, TournamentRoute, numbers
from tournaments.scopes import of_tournament


class TableSerializer(PlainSerializer):
    number = serializers.IntegerField()
    group = serializers.IntegerField(allow_null=True)
    entries = numbers(help_text="In seat order.")
    match = serializers.UUIDField(allow_null=True)
    totals = numbers(allow_null=True)
    confirmed = serializers.BooleanField()
    extra_minutes = serializers.IntegerField()
    seconds_left = serializers.IntegerField(allow_null=True)


class RoundSerializer(PlainSerializer):
    number = serializers.IntegerField()
    stage = serializers.IntegerField(help_text="Counted from 0.")
    seed = serializers.CharField()
    version = serializers.IntegerField(help_text="What changing or publishing a draft names.")
    by_hand = serializers.BooleanField()
    tables = TableSerializer(many=True)
    byes = numbers()
    repeats = serializers.IntegerField()
    repeated_pairs = serializers.ListField(child=numbers())
    teammate_meetings = serializers.IntegerField()
    teammate_pairs = serializers.ListField(child=numbers())
    seat_spread = serializers.IntegerField()


class DrawSerializer(Expecting):
    number = serializers.IntegerField(help_text="The round to draw, which must be the next.")
    seed = serializers.CharField(max_length=drawing.LONGEST_SEED)
    again = serializers.BooleanField(default=False, help_text="Replace a draft that is there.")
    seeds = numbers(
        default=list, help_text="Before the first round: entries seeded by hand, best first."
    )


class DraftedSerializer(Appended):
    version = serializers.IntegerField()


class PublicationSerializer(Expecting):
    number = serializers.IntegerField()
    version = serializers.IntegerField()


class ArrangementSerializer(Expecting):
    version = serializers.IntegerField()
    tables = serializers.ListField(child=numbers(), max_length=MOST_ENTRIES)
    byes = numbers(default=list)


class LateSeatSerializer(Expecting):
    entry = serializers.IntegerField()
    table = serializers.IntegerField(
        default=None, allow_null=True, help_text="By default, the first with an empty seat."
    )


class SeatTakenSerializer(Appended):
    table = serializers.IntegerField()
    seat = serializers.IntegerField(help_text="Counted from 1.")


def _rounds(state: TournamentState, listed: Sequence[Round]) -> list[dict[str, Any]]:
    return [_round(state, each) for each in listed]


def _round(state: TournamentState, played: Round) -> dict[str, Any]:
    report = report_on(state, [played])
    tables = [
        {
            **board._asdict(),
            "entries": [seat.entrant.number for seat in board.seats],
            "match": board.result and board.result.match,
            "totals": board.result and board.result.totals,
            "confirmed": bool(board.result and board.result.confirmed),
        }
        for board in tables_of(state, played, steady_time.now())
    ]
    return {
        **played._asdict(),
        **report._asdict(),
        "tables": tables,
        "byes": played.seating.byes,
        "repeated_pairs": [[a.number, b.number] for a, b in report.repeated_pairs],
        "teammate_pairs": [[a.number, b.number] for a, b in report.teammate_pairs],
    }


class Draft(TournamentRoute):
    @reads("The rounds that are drawn but not published", RoundSerializer(many=True))
    def get(self, request: Request, tournament_id: UUID) -> Response:
        state = self.state(May.ORGANIZE)
        return Response(RoundSerializer(_rounds(state, state.drafts), many=True).data)

    @writes(
        "Draw the next round from a seed",
        DrawSerializer,
        DraftedSerializer,
        201,
        also={202: JobSerializer},
        description="A long draw answers 202, with the job that makes it.",
    )
    def post(self, request: Request, tournament_id: UUID) -> Response:
        data = self.given(DrawSerializer)
        asked = data["number"], data["seed"], data["again"], data["seeds"]
        answer = drawing.start_draw(self.ctx(data), tournament_id, *asked)
        return Response(job_data(answer), 202) if isinstance(answer, Job) else Response(answer, 201)

    @writes("Seat the next round by hand", ArrangementSerializer, DraftedSerializer)
    def put(self, request: Request, tournament_id: UUID) -> Response:
        data = self.given(ArrangementSerializer)
        seating = data["version"], data["tables"], data["byes"]
        return Response(drawing.arrange_draft(self.ctx(data), tournament_id, *seating))


class DrawJob(TournamentRoute):
    @reads("A draw's progress", JobSerializer)
    def get(self, request: Request, tournament_id: UUID, job_id: UUID) -> Response:
        stream = self.tournament(May.ORGANIZE).stream
        return Response(job_data(get_object_or_404(Job, id=job_id, stream=stream)))


class Rounds(TournamentRoute):
    @reads("The published rounds", RoundSerializer(many=True))
    @cached_route(of_tournament)
    def get(self, request: Request, tournament_id: UUID) -> Response:
        state = self.state()
        return Response(RoundSerializer(_rounds(state, state.rounds), many=True).data)

    @writes("Publish the draft's next round", PublicationSerializer, MatchesSerializer, 201)
    def post(self, request: Request, tournament_id: UUID) -> Response:
        data = self.given(PublicationSerializer)
        ctx = self.ctx(data)
        return Response(
            commands.publish_round(ctx, tournament_id, data["number"], data["version"]), 201
        )


class OneRound(TournamentRoute):
    @writes("Take back the last round, into the draft", None, Appended)
    def delete(self, request: Request, tournament_id: UUID, number: int) -> Response:
        return Response(commands.cancel_round(self.ctx(), tournament_id, number))


class LateSeats(TournamentRoute):
    @writes(
        "Give a late player an empty seat, in a published round or the draft",
        LateSeatSerializer,
        SeatTakenSerializer,
    )
    def post(self, request: Request, tournament_id: UUID, number: int) -> Response:
        return self.run(seat_late_player, LateSeatSerializer)


class DrawRequest(TournamentRoute):
    @reads(
        "The request that `paiju draw` repeats",
        OpenApiTypes.OBJECT,
        description="`slot` is 1, or the group or knockout table where each was drawn by itself.",
    )
    @cached_route(of_tournament)
    def get(self, request: Request, tournament_id: UUID, number: int, slot: int) -> Response:
        state = self.state()
        return Response(draw_request(state, queries.round_numbered(state, number), slot))


class Confirmation(TournamentRoute):
    @writes(
        "Confirm every table that has played its hands or its time", Expecting, MatchesSerializer
    )
    def post(self, request: Request, tournament_id: UUID) -> Response:
        return Response(
            commands.confirm_complete_tables(self.ctx(self.given(Expecting)), tournament_id)
        )

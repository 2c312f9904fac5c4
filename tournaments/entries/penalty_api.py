"""Tournament penalties, for programs."""

from uuid import UUID

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access.permissions import May
from clubs.access.routes import Appended, WithReason, reads, writes
from ledger.notes import words_of
from tournaments import queries
from tournaments.domain.penalties import MOST_DEDUCTED, PENALTY_KINDS
from tournaments.domain.regulations import MOST_MINUTES
from tournaments.entries import penalties
from tournaments.routes import TournamentRoute


class NewPenaltySerializer(WithReason):
    entry = serializers.IntegerField()
    kind = serializers.ChoiceField(list(PENALTY_KINDS))
    round = serializers.IntegerField()
    minutes = serializers.IntegerField(
        default=None, allow_null=True, min_value=0, max_value=MOST_MINUTES
    )
    hand_points = serializers.IntegerField(default=0, min_value=0, max_value=MOST_DEDUCTED)
    match_points = serializers.IntegerField(default=0, min_value=0, max_value=MOST_DEDUCTED)


class PenaltySerializer(NewPenaltySerializer):
    expected = None  # type: ignore[assignment]
    id = serializers.IntegerField(source="seq")
    forfeit = serializers.BooleanField()
    lifted = serializers.BooleanField()


class PenalisedSerializer(Appended):
    penalty = serializers.IntegerField()


class Penalties(TournamentRoute):
    @reads("The tournament's penalties", PenaltySerializer(many=True))
    def get(self, request: Request, tournament_id: UUID) -> Response:
        given = list(queries.penalties_of(self.tournament(May.REFEREE).stream).values())
        notes = words_of(each["reason"] for each in given)
        rows = [{**each, "reason": notes[each["reason"]]} for each in given]
        return Response(PenaltySerializer(rows, many=True).data)

    @writes("Penalise a player", NewPenaltySerializer, PenalisedSerializer, 201, needs_key=True)
    def post(self, request: Request, tournament_id: UUID) -> Response:
        return self.run(penalties.penalise, NewPenaltySerializer, 201)


class Lifting(TournamentRoute):
    @writes("Lift a penalty", WithReason, Appended)
    def post(self, request: Request, tournament_id: UUID, penalty: int) -> Response:
        return self.run(penalties.lift_penalty, WithReason)

"""The route for quick scoring."""

from uuid import UUID

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access.routes import Expecting, writes
from gameplay.matches.api import MatchRoute
from gameplay.matches.serializers import MovedSerializer
from gameplay.scorer.commands import record_summary


class HandSummarySerializer(Expecting):
    summary = serializers.DictField(
        help_text="A record's `winning_hand` without cards: `dealer`, `winner`, and the call."
    )


class Summaries(MatchRoute):
    @writes(
        "Record a hand by its summary; the engine works out the points",
        HandSummarySerializer,
        MovedSerializer,
        201,
        needs_key=True,
    )
    def post(self, request: Request, match_id: UUID) -> Response:
        self.viewer()
        data = self.given(HandSummarySerializer)
        answer = record_summary(self.ctx(data), match_id, data["summary"])
        return Response(MovedSerializer(answer).data, 201)

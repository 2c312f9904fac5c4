from uuid import UUID

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access.routes import Appended, Expecting, WithReason, reads, writes
from frame.api import PlainSerializer
from ledger.feed.responses import cached_route
from ledger.notes import LONGEST_REASON
from tournaments.rounds import cuts
from tournaments.routes import TournamentRoute, numbers
from tournaments.scopes import of_tournament


class CutSerializer(PlainSerializer):
    stage = serializers.IntegerField(help_text="The stage that it begins, counted from 0.")
    qualifiers = numbers(help_text="Best seed first.")


class NewCutSerializer(Expecting):
    stage = serializers.IntegerField()
    chosen = numbers(
        default=None, allow_null=True, help_text="By default, as the standings have it."
    )
    reason = serializers.CharField(max_length=LONGEST_REASON, default="", allow_blank=True)


class CutMadeSerializer(Appended):
    qualifiers = numbers()


class UpholdingSerializer(WithReason):
    round = serializers.IntegerField(
        default=None, allow_null=True, help_text="For a knockout round."
    )


class Cuts(TournamentRoute):
    @reads("Who made each cut", CutSerializer(many=True))
    @cached_route(of_tournament)
    def get(self, request: Request, tournament_id: UUID) -> Response:
        made = self.state().cuts.items()
        return Response([{"stage": stage, "qualifiers": cut.qualifiers} for stage, cut in made])

    @writes(
        "Make the cut that begins a stage, or make it again",
        NewCutSerializer,
        CutMadeSerializer,
        201,
    )
    def post(self, request: Request, tournament_id: UUID) -> Response:
        data = self.given(NewCutSerializer)
        asked = data["stage"], data["chosen"], data["reason"]
        return Response(cuts.make_cut(self.ctx(data), tournament_id, *asked), 201)


class OneCut(TournamentRoute):
    @writes("Take back a cut", None, Appended)
    def delete(self, request: Request, tournament_id: UUID, stage: int) -> Response:
        return Response(cuts.cancel_cut(self.ctx(), tournament_id, stage))


class Upholding(TournamentRoute):
    @writes("Let a cut stand after a correction", UpholdingSerializer, Appended)
    def post(self, request: Request, tournament_id: UUID, stage: int) -> Response:
        data = self.given(UpholdingSerializer)
        return Response(
            cuts.uphold_cut(self.ctx(data), tournament_id, stage, data["round"], data["reason"])
        )

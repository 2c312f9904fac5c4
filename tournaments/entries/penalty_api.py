"""Cuts, fouls and penalties."""

from uuid import UUID

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access.permissions import May
from clubs.access.routes import Appended, Expecting, Shape, WithReason, reads, writes
from gameplay.desk.serializers import QueueSerializer
from gameplay.matches.queries import fouls_of_tournament
from gameplay.matches.recusal import own_tables
from gameplay.matches.serializers import ListedFoulSerializer
from ledger.models import Note
from ledger.notes import LONGEST_REASON
from tournaments import queries
from tournaments.domain.penalties import MOST_DEDUCTED, PENALTY_KINDS
from tournaments.domain.regulations import MOST_MINUTES
from tournaments.entries import penalties
from tournaments.rounds import commands, cuts
from tournaments.routes import TournamentRoute, numbers


class CutSerializer(Shape):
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


class Cuts(TournamentRoute):
    @reads("Who made each cut", CutSerializer(many=True))
    def get(self, request: Request, tournament_id: UUID) -> Response:
        made = self.book().cuts.items()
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
        return Response(cuts.make_cut(self.call(data), tournament_id, *asked), 201)


class OneCut(TournamentRoute):
    @writes("Take back a cut", None, Appended)
    def delete(self, request: Request, tournament_id: UUID, stage: int) -> Response:
        return Response(cuts.cancel_cut(self.call(), tournament_id, stage))


class Upholding(TournamentRoute):
    @writes("Let a cut stand after a correction", UpholdingSerializer, Appended)
    def post(self, request: Request, tournament_id: UUID, stage: int) -> Response:
        data = self.given(UpholdingSerializer)
        return Response(
            cuts.uphold_cut(self.call(data), tournament_id, stage, data["round"], data["reason"])
        )


class Desk(TournamentRoute):
    @reads("What is waiting for a referee", QueueSerializer)
    def get(self, request: Request, tournament_id: UUID) -> Response:
        book = queries.book_of(self.tournament(May.REFEREE))
        return Response(QueueSerializer(commands.referees_queue(self.actor, book)).data)


class Fouls(TournamentRoute):
    @reads("Every foul found or called", ListedFoulSerializer(many=True))
    def get(self, request: Request, tournament_id: UUID) -> Response:
        club = self.tournament(May.REFEREE).club
        found = fouls_of_tournament(tournament_id)
        aside = own_tables(self.actor, club, {foul.match for foul in found})
        found = [foul for foul in found if foul.match.stream not in aside]
        return Response(ListedFoulSerializer(found, many=True).data)


class Penalties(TournamentRoute):
    @reads("The tournament's penalties", PenaltySerializer(many=True))
    def get(self, request: Request, tournament_id: UUID) -> Response:
        given = list(queries.penalties_of(self.tournament(May.REFEREE).stream).values())
        notes: dict[UUID | None, str] = dict(
            Note.objects.filter(id__in=[each["reason"] for each in given]).values_list()
        )
        rows = [{**each, "reason": notes.get(each["reason"], "")} for each in given]
        return Response(PenaltySerializer(rows, many=True).data)

    @writes("Penalise a player", NewPenaltySerializer, PenalisedSerializer, 201)
    def post(self, request: Request, tournament_id: UUID) -> Response:
        data = self.given(NewPenaltySerializer)
        names = ("entry", "kind", "round", "reason", "minutes", "hand_points", "match_points")
        return Response(
            penalties.penalise(self.call(data), tournament_id, *(data[n] for n in names)), 201
        )


class Lifting(TournamentRoute):
    @writes("Lift a penalty", WithReason, Appended)
    def post(self, request: Request, tournament_id: UUID, penalty: int) -> Response:
        data = self.given(WithReason)
        return Response(
            penalties.lift_penalty(self.call(data), tournament_id, penalty, data["reason"])
        )

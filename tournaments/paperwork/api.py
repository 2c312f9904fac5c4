from typing import Any
from uuid import UUID

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access.permissions import May
from clubs.access.routes import reads
from frame.api import PlainSerializer
from ledger.store import execute
from tournaments.domain.regulations import MOST_ENTRIES
from tournaments.paperwork import commands, queries
from tournaments.paperwork.models import TEXTS
from tournaments.paperwork.prizes import ELIGIBLE, LONGEST_PRIZE, MOST_PRIZES, OLDEST, Prize
from tournaments.routes import TournamentRoute


def _text(name: str) -> serializers.CharField:
    return serializers.CharField(required=False, allow_blank=True, max_length=TEXTS[name])


def _number(low: int, high: int, **more: Any) -> serializers.IntegerField:
    return serializers.IntegerField(
        required=False, allow_null=True, min_value=low, max_value=high, **more
    )


class ParticularsSerializer(PlainSerializer):
    organizers = _text("organizers")
    first_day = serializers.DateField(required=False, allow_null=True)
    last_day = serializers.DateField(required=False, allow_null=True)
    place = _text("place")
    referees = _text("referees")
    schedule = _text("schedule")
    notices = _text("notices")
    contact = _text("contact")
    sign_up_until = serializers.DateField(required=False, allow_null=True)


class PrizeSerializer(PlainSerializer):
    name = serializers.CharField(max_length=LONGEST_PRIZE)
    eligible = serializers.ChoiceField(list(ELIGIBLE), required=False)
    count = _number(1, MOST_ENTRIES)
    share = _number(1, 100, help_text="Percent of those eligible, instead of a `count`.")
    min_age = _number(0, OLDEST)
    max_age = _number(0, OLDEST)


class PrizesSerializer(PlainSerializer):
    prizes = serializers.ListField(child=PrizeSerializer(), max_length=MOST_PRIZES)


class PrizeWinnerSerializer(PlainSerializer):
    place = serializers.IntegerField(help_text="Within the prize's category.")
    name = serializers.CharField(help_text="The player's, or the team's.")
    entry = serializers.IntegerField(allow_null=True)
    unit = serializers.CharField(allow_blank=True)
    members = serializers.ListField(child=serializers.CharField())


class AwardSerializer(PlainSerializer):
    prize = PrizeSerializer()
    winners = PrizeWinnerSerializer(many=True, help_text="Empty if nobody wins it.")


class TournamentParticulars(TournamentRoute):
    @reads("What the event's page and the documents say", ParticularsSerializer)
    def get(self, request: Request, tournament_id: UUID) -> Response:
        found = queries.particulars_of(self.tournament(May.REFEREE))
        return Response(ParticularsSerializer(found).data)

    @reads(
        "Change what the event's page and the documents say",
        ParticularsSerializer,
        request=ParticularsSerializer,
    )
    def put(self, request: Request, tournament_id: UUID) -> Response:
        self.tournament(May.ORGANIZE)
        given = self.given(ParticularsSerializer)
        execute(
            self.ctx(),
            tournament_id,
            "particulars",
            lambda ledger: commands.set_particulars(self.actor, tournament_id, given),
        )
        return self.get(request, tournament_id)


class Prizes(TournamentRoute):
    @reads("The prizes on offer", PrizesSerializer)
    def get(self, request: Request, tournament_id: UUID) -> Response:
        found = queries.prizes_of(self.tournament(May.REFEREE))
        return Response(PrizesSerializer({"prizes": found}).data)

    @reads("Replace the prizes", PrizesSerializer, request=PrizesSerializer)
    def put(self, request: Request, tournament_id: UUID) -> Response:
        self.tournament(May.ORGANIZE)
        prizes = [Prize(**each) for each in self.given(PrizesSerializer)["prizes"]]
        commands.set_prizes(self.actor, tournament_id, prizes)
        return self.get(request, tournament_id)


class Awards(TournamentRoute):
    @reads("Who wins each prize, as the standings are", AwardSerializer(many=True))
    def get(self, request: Request, tournament_id: UUID) -> Response:
        found = queries.awards_of(self.tournament(May.REFEREE), self.state())
        return Response(AwardSerializer(found, many=True).data)

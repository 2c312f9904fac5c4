from typing import Any
from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access.permissions import May
from clubs.access.routes import Appended, reads, writes
from clubs.models import LONGEST_TITLE
from clubs.rosters.downloads import MEDIA_TYPES
from frame.api import PlainSerializer
from ledger.long_requests import long_running
from ledger.store import execute
from tournaments.domain.regulations import MOST_ENTRIES
from tournaments.paperwork import chosen_awards, commands, queries
from tournaments.paperwork.chosen_awards import MOST_CHOSEN
from tournaments.paperwork.closing_report import download_report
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
    place = serializers.IntegerField(
        allow_null=True, help_text="Within the prize's category. Null if chosen by hand."
    )
    name = serializers.CharField(help_text="The player's, or the team's.")
    entry = serializers.IntegerField(allow_null=True)
    unit = serializers.CharField(allow_blank=True)
    members = serializers.ListField(child=serializers.CharField())
    is_unit = serializers.BooleanField()
    role = serializers.CharField(allow_blank=True, help_text="A leader's or coach's.")


class AwardSerializer(PlainSerializer):
    prize = PrizeSerializer()
    winners = PrizeWinnerSerializer(many=True, help_text="Empty if nobody wins it.")


def _some(child: Any, hint: str) -> serializers.ListField:
    return serializers.ListField(
        child=child, required=False, max_length=MOST_CHOSEN, help_text=hint
    )


class NewChosenAwardSerializer(PlainSerializer):
    title = serializers.CharField(max_length=LONGEST_PRIZE)
    entries = _some(serializers.IntegerField(min_value=1, max_value=2**31 - 1), "Players' numbers.")
    units = _some(serializers.CharField(max_length=LONGEST_TITLE), "Units' names.")
    officials = _some(serializers.UUIDField(), "Leaders and coaches, by `person`.")
    others = _some(serializers.CharField(max_length=LONGEST_TITLE), "Any other names.")


class AwardsGivenSerializer(Appended):
    ids = serializers.ListField(child=serializers.UUIDField(), help_text="One for each new winner.")


class ChosenAwardSerializer(PlainSerializer):
    id = serializers.UUIDField()
    title = serializers.CharField()
    winner = PrizeWinnerSerializer()
    has_lapsed = serializers.BooleanField(help_text="The player was disqualified or removed since.")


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
        found = queries.all_awards_of(self.tournament(May.REFEREE), self.state())
        return Response(AwardSerializer(found, many=True).data)


class ChosenAwards(TournamentRoute):
    @reads("Each winner of an award chosen by hand", ChosenAwardSerializer(many=True))
    def get(self, request: Request, tournament_id: UUID) -> Response:
        found = chosen_awards.chosen_in(self.tournament(May.REFEREE), self.state())
        return Response(ChosenAwardSerializer(found, many=True).data)

    @writes("Give an award by hand", NewChosenAwardSerializer, AwardsGivenSerializer, 201)
    def post(self, request: Request, tournament_id: UUID) -> Response:
        return self.run(chosen_awards.give_award, NewChosenAwardSerializer, 201)


class OneChosenAward(TournamentRoute):
    @writes("Take an award back from one winner", None, Appended)
    def delete(self, request: Request, tournament_id: UUID, award_id: UUID) -> Response:
        return self.run(chosen_awards.take_back_award)


@long_running
class ClosingReport(TournamentRoute):
    @reads("The closing report, as a Word file", {(200, MEDIA_TYPES["docx"]): OpenApiTypes.BINARY})
    def get(self, request: Request, tournament_id: UUID) -> HttpResponse:
        return download_report(self.tournament(May.ORGANIZE))

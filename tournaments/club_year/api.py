from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access.permissions import May
from clubs.access.routes import Route, reads
from clubs.models import Club
from clubs.queries import club_for
from clubs.rosters.downloads import TYPES
from frame.api import PlainSerializer
from ledger.long_requests import long_running
from tournaments.club_year.figures import SEXES, Evening, Event, Year
from tournaments.club_year.queries import year_of
from tournaments.club_year.workbook import download_year
from tournaments.domain.age_bands import AGE_BANDS


class WhichYearSerializer(PlainSerializer):
    year = serializers.IntegerField(required=False, help_text="This year if left out.")


class YearEventSerializer(PlainSerializer):
    id = serializers.UUIDField()
    title = serializers.CharField()
    game = serializers.CharField()
    day = serializers.DateField()
    players = serializers.SerializerMethodField()
    units = serializers.IntegerField()
    is_by_standings = serializers.BooleanField(help_text="Its id is then a past event's.")

    def get_players(self, event: Event) -> int:
        return len(event.players)


class YearNightSerializer(PlainSerializer):
    day = serializers.DateField()
    players = serializers.SerializerMethodField()

    def get_players(self, night: Evening) -> int:
        return len(night.people)


class YearMonthSerializer(PlainSerializer):
    month = serializers.IntegerField(source="first_day.month")
    events = serializers.IntegerField()
    nights = serializers.IntegerField()
    attendances = serializers.IntegerField()


class YearTallySerializer(PlainSerializer):
    unit = serializers.CharField(allow_blank=True)
    players = serializers.IntegerField()
    attendances = serializers.IntegerField()
    at_events = serializers.IntegerField()
    at_nights = serializers.IntegerField()
    sexes = serializers.DictField(child=serializers.IntegerField(), help_text=", ".join(SEXES))
    age_bands = serializers.DictField(
        child=serializers.IntegerField(), help_text=", ".join(AGE_BANDS)
    )


class YearPlayerSerializer(PlainSerializer):
    person = serializers.UUIDField()
    name = serializers.CharField()
    unit = serializers.CharField(allow_blank=True)
    sex = serializers.ChoiceField(list(SEXES))
    age_band = serializers.ChoiceField(list(AGE_BANDS))
    at_events = serializers.IntegerField()
    at_nights = serializers.IntegerField()


class YearSerializer(PlainSerializer):
    year = serializers.IntegerField()
    total = YearTallySerializer()
    units = YearTallySerializer(many=True)
    months = YearMonthSerializer(many=True)
    events = YearEventSerializer(many=True)
    nights = YearNightSerializer(many=True)
    players = YearPlayerSerializer(many=True)


@long_running
class YearRoute(Route):
    def club_and_year(self) -> tuple[Club, Year]:
        club = club_for(self.actor, self.kwargs["club_id"], May.SEE_DETAILS)
        asked = self.given(WhichYearSerializer, self.request.query_params)
        return club, year_of(club.id, asked.get("year"))


class ClubYear(YearRoute):
    @reads("A year's events, nights and players", YearSerializer, parameters=[WhichYearSerializer])
    def get(self, request: Request, club_id: UUID) -> Response:
        return Response(YearSerializer(self.club_and_year()[1]).data)


class ClubYearWorkbook(YearRoute):
    @reads(
        "The year as a workbook",
        {(200, TYPES["xlsx"]): OpenApiTypes.BINARY},
        parameters=[WhichYearSerializer],
        operation_id="club_year_workbook",
    )
    def get(self, request: Request, club_id: UUID) -> HttpResponse:
        return download_year(*self.club_and_year())

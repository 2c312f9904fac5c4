from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema_view
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access.routes import Route, reads, writes
from clubs.models import LONGEST_TITLE
from clubs.rosters.downloads import FILES, KIND
from frame.api import Id, PartSerializer, PlainSerializer
from ledger.long_requests import long_running
from scoring.leaderboards.api import LeaderboardDetail, LeaderboardList
from tournaments.series.commands import MOST_PLACES, MOST_TOURNAMENTS, SERIES
from tournaments.series.exports import download_series
from tournaments.series.queries import standings_of
from tournaments.series.standings import ADDS_UP


class SeriesPlanSerializer(PlainSerializer):
    name = serializers.CharField(max_length=LONGEST_TITLE)
    tournaments = serializers.ListField(child=Id(), max_length=MOST_TOURNAMENTS, required=False)
    adds_up = serializers.ChoiceField(list(ADDS_UP), required=False)
    place_points = serializers.ListField(
        child=serializers.IntegerField(),
        max_length=MOST_PLACES,
        required=False,
        help_text="Best first. Empty: the last gets 1, and each place above one more.",
    )
    best = serializers.IntegerField(required=False, allow_null=True)


class SeriesSerializer(SeriesPlanSerializer):
    id = serializers.UUIDField()
    club = serializers.UUIDField()


class SeriesPartSerializer(PlainSerializer):
    id = serializers.UUIDField()
    title = serializers.CharField()
    is_by_standings = serializers.BooleanField(help_text="It is a past event, with no fingerprint.")
    fingerprint = serializers.CharField(allow_blank=True, help_text="Empty until it is finished.")


class SeriesResultSerializer(PlainSerializer):
    rank = serializers.IntegerField()
    points = serializers.CharField()
    counts = serializers.BooleanField()


class SeriesRowSerializer(PlainSerializer):
    rank = serializers.IntegerField()
    person = serializers.UUIDField(source="entrant.person")
    name = serializers.CharField(source="entrant.name")
    unit = serializers.CharField(source="entrant.unit_name", allow_blank=True)
    total = serializers.CharField(help_text="Exact, such as 35/2.")
    results = serializers.ListField(
        child=SeriesResultSerializer(allow_null=True), help_text="In the order of `tournaments`."
    )


class SeriesBoardSerializer(PlainSerializer):
    tournaments = SeriesPartSerializer(many=True)
    rows = SeriesRowSerializer(many=True)


@extend_schema_view(
    get=reads("A club's series", SeriesSerializer(many=True), parameters=[PartSerializer]),
    post=writes("Create a series", SeriesPlanSerializer, SeriesSerializer, 201),
)
class ClubSeries(LeaderboardList):
    boards, takes, gives = SERIES, SeriesPlanSerializer, SeriesSerializer


@extend_schema_view(
    get=reads("One series", SeriesSerializer),
    put=writes("Change its name, tournaments and settings", SeriesPlanSerializer, SeriesSerializer),
    delete=reads("Remove the series, but none of its tournaments", {204: None}),
)
class OneSeries(LeaderboardDetail):
    boards, takes, gives = SERIES, SeriesPlanSerializer, SeriesSerializer


class SeriesBoard(Route):
    @reads("A series' leaderboard", SeriesBoardSerializer, parameters=[PartSerializer])
    def get(self, request: Request, series_id: UUID) -> Response:
        board = standings_of(SERIES.get(self.actor, series_id))
        return Response(SeriesBoardSerializer(board._replace(rows=self.part_of(board.rows))).data)


@long_running
class SeriesFile(Route):
    @reads("The leaderboard as a spreadsheet", FILES, parameters=[KIND])
    def get(self, request: Request, series_id: UUID, kind: str) -> HttpResponse:
        return download_series(SERIES.get(self.actor, series_id), kind)

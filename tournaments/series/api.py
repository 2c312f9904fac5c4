from uuid import UUID

from django.http import HttpResponse
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access.permissions import May
from clubs.access.routes import Route, reads, writes
from clubs.models import LONGEST_TITLE
from clubs.queries import club_for
from clubs.rosters.downloads import FILES, KIND, download
from frame.api import Id, PlainSerializer
from tournaments.series import commands
from tournaments.series.commands import MOST_PLACES, MOST_TOURNAMENTS, Plan
from tournaments.series.exports import series_table
from tournaments.series.queries import series_for, series_of, standings_of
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
    id = serializers.UUIDField(source="stream")
    title = serializers.CharField(source="title.text")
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


class ClubSeries(Route):
    @reads("A club's series", SeriesSerializer(many=True))
    def get(self, request: Request, club_id: UUID) -> Response:
        club_for(self.actor, club_id)
        return Response(SeriesSerializer(series_of(club_id), many=True).data)

    @writes("Create a series", SeriesPlanSerializer, SeriesSerializer, 201)
    def post(self, request: Request, club_id: UUID) -> Response:
        club_for(self.actor, club_id, May.ORGANIZE)
        plan = Plan(**self.given(SeriesPlanSerializer))
        created = commands.create_series(self.ctx(), club_id, plan)
        return Response(SeriesSerializer(series_for(self.actor, created["id"])).data, 201)


class OneSeries(Route):
    @reads("One series", SeriesSerializer)
    def get(self, request: Request, series_id: UUID) -> Response:
        return Response(SeriesSerializer(series_for(self.actor, series_id)).data)

    @writes("Replace its name, tournaments and settings", SeriesPlanSerializer, SeriesSerializer)
    def put(self, request: Request, series_id: UUID) -> Response:
        series_for(self.actor, series_id, May.ORGANIZE)
        commands.amend_series(self.ctx(), series_id, Plan(**self.given(SeriesPlanSerializer)))
        return Response(SeriesSerializer(series_for(self.actor, series_id)).data)

    @reads("Remove the series, but none of its tournaments", {204: None})
    def delete(self, request: Request, series_id: UUID) -> Response:
        commands.remove_series(self.actor, series_id)
        return Response(status=204)


class SeriesBoard(Route):
    @reads("A series' leaderboard", SeriesBoardSerializer)
    def get(self, request: Request, series_id: UUID) -> Response:
        return Response(SeriesBoardSerializer(standings_of(series_for(self.actor, series_id))).data)


class SeriesFile(Route):
    @reads("The leaderboard as a spreadsheet", FILES, parameters=[KIND])
    def get(self, request: Request, series_id: UUID, kind: str) -> HttpResponse:
        series = series_for(self.actor, series_id)
        return download(series.name, series_table(series), kind)

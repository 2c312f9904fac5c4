from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema_view
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access.routes import Route, reads, writes
from clubs.models import LONGEST_TITLE
from clubs.rosters.downloads import FILES, KIND
from frame.api import PartSerializer, PlainSerializer
from ledger.long_requests import long_running
from scoring.leaderboards.api import LeaderboardDetail, LeaderboardList
from scoring.ratings.queries import is_behind
from scoring.ratings.serializers import FollowingResults, PersonNameSerializer
from scoring.seasons import exports
from scoring.seasons.commands import SEASONS
from scoring.seasons.leaderboard import RANKED_BY
from scoring.seasons.queries import standings_of

_BOARD = OpenApiParameter("board", location=OpenApiParameter.PATH, enum=list(exports.BOARDS))


class SeasonPlanSerializer(PlainSerializer):
    name = serializers.CharField(max_length=LONGEST_TITLE)
    game = serializers.CharField(max_length=32)
    first_day = serializers.DateField(help_text="In the installation's time zone.")
    last_day = serializers.DateField()
    least_matches = serializers.IntegerField(required=False)
    ranked_by = serializers.ChoiceField(list(RANKED_BY), required=False)
    with_tournaments = serializers.BooleanField(required=False)


class SeasonSerializer(SeasonPlanSerializer):
    id = serializers.UUIDField()
    club = serializers.UUIDField()


class SeasonLeaderSerializer(PlainSerializer):
    rank = serializers.IntegerField(allow_null=True, help_text="Null with too few matches.")
    person = PersonNameSerializer(source="member.person")
    matches = serializers.IntegerField(source="tally.matches")
    match_points = serializers.CharField(source="tally.match_points", help_text="Such as 7/3.")
    mean = serializers.CharField()
    hand_points = serializers.IntegerField(source="tally.hand_points")
    first_places = serializers.IntegerField(source="tally.first_places")


class SeasonAttendanceSerializer(PlainSerializer):
    person = PersonNameSerializer(source="member.person")
    days = serializers.DictField(child=serializers.IntegerField(), help_text="Matches, by date.")


class SeasonResultsSerializer(FollowingResults):
    leaderboard = SeasonLeaderSerializer(many=True)
    attendance = SeasonAttendanceSerializer(many=True)


@extend_schema_view(
    get=reads("A club's seasons", SeasonSerializer(many=True), parameters=[PartSerializer]),
    post=writes("Create a season", SeasonPlanSerializer, SeasonSerializer, 201),
)
class Seasons(LeaderboardList):
    boards, takes, gives = SEASONS, SeasonPlanSerializer, SeasonSerializer


@extend_schema_view(
    get=reads("One season", SeasonSerializer),
    put=writes("Change its name and settings", SeasonPlanSerializer, SeasonSerializer),
    delete=reads("Remove the season, but none of its matches", {204: None}),
)
class OneSeason(LeaderboardDetail):
    boards, takes, gives = SEASONS, SeasonPlanSerializer, SeasonSerializer


class SeasonResults(Route):
    @reads(
        "A season's leaderboard and attendance",
        SeasonResultsSerializer,
        parameters=[PartSerializer],
    )
    def get(self, request: Request, season_id: UUID) -> Response:
        results = standings_of(SEASONS.get(self.actor, season_id))
        answer = {
            "behind": is_behind(results.season.club),
            "leaderboard": self.part_of(results.leaders),
            "attendance": self.part_of(results.attendance),
        }
        return Response(SeasonResultsSerializer(answer).data)


@long_running
class SeasonFile(Route):
    @reads("The leaderboard or the attendance as a spreadsheet", FILES, parameters=[_BOARD, KIND])
    def get(self, request: Request, season_id: UUID, board: str, kind: str) -> HttpResponse:
        return exports.download_board(SEASONS.get(self.actor, season_id), board, kind)

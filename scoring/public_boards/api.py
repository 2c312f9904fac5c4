from uuid import UUID

from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access.permissions import May
from clubs.access.routes import Route, reads, writes
from clubs.queries import club_for
from frame.api import PartSerializer, PlainSerializer
from ledger.feed.responses import cached_route
from scoring.public_boards.commands import set_boards_public
from scoring.public_boards.queries import are_public, boards_of, of_boards
from scoring.ratings.api import ONLINE

_SEASON = OpenApiParameter("season", description="By default the latest that has begun.")
_GAME = OpenApiParameter("game", description="Of the ratings. By default the season's.")


class PublicSeasonSerializer(PlainSerializer):
    id = serializers.UUIDField()
    name = serializers.CharField()
    game = serializers.CharField()
    first_day = serializers.DateField()
    last_day = serializers.DateField()
    ranked_by = serializers.CharField()


class PublicLeaderSerializer(PlainSerializer):
    rank = serializers.IntegerField(allow_null=True, help_text="Null with too few matches.")
    name = serializers.CharField()
    matches = serializers.IntegerField()
    match_points = serializers.CharField(help_text="Such as 7/3.")
    mean = serializers.CharField()
    hand_points = serializers.IntegerField()


class PublicRatingSerializer(PlainSerializer):
    rank = serializers.IntegerField(allow_null=True, help_text="Null while it is provisional.")
    name = serializers.CharField()
    rating = serializers.IntegerField()
    grade = serializers.CharField()
    matches = serializers.IntegerField()


class ClubBoardsSerializer(PlainSerializer):
    name = serializers.CharField(source="club.name")
    seasons = PublicSeasonSerializer(many=True)
    season = serializers.UUIDField(source="season.id", allow_null=True)
    leaderboard = PublicLeaderSerializer(many=True, source="leaders")
    game = serializers.CharField(source="game.id", allow_null=True)
    ratings = PublicRatingSerializer(many=True)
    online = serializers.BooleanField(help_text="Whether those are the online ratings.")


class BoardsPublicitySerializer(PlainSerializer):
    public = serializers.BooleanField()


class ClubBoards(Route):
    permission_classes = [AllowAny]

    @reads(
        "A club's season and ratings, as the public may see them",
        ClubBoardsSerializer,
        parameters=[_SEASON, _GAME, ONLINE, PartSerializer],
    )
    @cached_route(of_boards)
    def get(self, request: Request, club_id: UUID) -> Response:
        found = boards_of(club_id, request.query_params)
        part = found._replace(
            leaders=self.part_of(found.leaders), ratings=self.part_of(found.ratings)
        )
        return Response(ClubBoardsSerializer(part).data)


class BoardsPublicity(Route):
    @reads("Whether anyone may read the club's season and ratings", BoardsPublicitySerializer)
    def get(self, request: Request, club_id: UUID) -> Response:
        club_for(self.actor, club_id, May.ORGANIZE)
        return Response({"public": are_public(club_id)})

    @writes("Make them public, or private", BoardsPublicitySerializer, BoardsPublicitySerializer)
    def put(self, request: Request, club_id: UUID) -> Response:
        club_for(self.actor, club_id, May.ORGANIZE)
        public = self.given(BoardsPublicitySerializer)["public"]
        set_boards_public(self.ctx(), club_id, public)
        return self.get(request, club_id)

from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access.permissions import May
from clubs.access.routes import Route, reads, writes
from clubs.queries import club_for
from clubs.rosters.downloads import FILES, KIND, download
from frame.api import PartSerializer
from ledger.feed.responses import cached_route
from ledger.long_requests import long_running
from scoring.ratings import commands, queries
from scoring.ratings.exports import rating_table
from scoring.ratings.ladder import Grade
from scoring.ratings.player_stats import stats_for
from scoring.ratings.scopes import of_player
from scoring.ratings.serializers import (
    CareerSerializer,
    LadderSerializer,
    OutingsSerializer,
    RatingListSerializer,
)

_GAME = OpenApiParameter("game", description="By default the one that they have played most.")
ONLINE = OpenApiParameter(
    "online", bool, description="The online rating, and not the real tables'."
)


class Ratings(Route):
    @reads(
        "The club's rating list for one game",
        RatingListSerializer,
        parameters=[ONLINE, PartSerializer],
    )
    def get(self, request: Request, club_id: UUID, game_id: str) -> Response:
        club_for(self.actor, club_id)
        behind = queries.is_behind(club_id)
        game, online = queries.known_game(game_id), queries.asks_for_online(request.query_params)
        players = self.part_of(queries.rating_list(club_id, game.id, bool(online)))
        return Response(RatingListSerializer({"behind": behind, "players": players}).data)


@long_running
class RatingsFile(Route):
    @reads("The rating list as a spreadsheet", FILES, parameters=[KIND, ONLINE])
    def get(self, request: Request, club_id: UUID, game_id: str, kind: str) -> HttpResponse:
        club = club_for(self.actor, club_id)
        game, online = queries.known_game(game_id), queries.asks_for_online(request.query_params)
        return download(club.name, rating_table(club_id, game, bool(online)), kind)


class ClubLadder(Route):
    @reads("The club's grades, highest first", LadderSerializer)
    def get(self, request: Request, club_id: UUID) -> Response:
        club_for(self.actor, club_id)
        return Response(LadderSerializer({"grades": queries.ladder_of(club_id)}).data)

    @writes("Replace the grades; with none, by the usual ones", LadderSerializer, LadderSerializer)
    def put(self, request: Request, club_id: UUID) -> Response:
        club_for(self.actor, club_id, May.ORGANIZE)
        grades = [Grade(**grade) for grade in self.given(LadderSerializer)["grades"]]
        commands.set_ladder(self.ctx(), club_id, grades)
        return self.get(request, club_id)


class Player(Route):
    permission_classes = [AllowAny]

    @reads("A player's figures in one game", CareerSerializer, parameters=[_GAME, ONLINE])
    @cached_route(of_player)
    def get(self, request: Request, club_id: UUID, person_id: UUID) -> Response:
        stats = stats_for(self.actor, club_id, person_id, request.query_params)
        return Response(CareerSerializer(stats).data)


class PlayerMatches(Route):
    permission_classes = [AllowAny]

    @reads(
        "A player's confirmed matches, the newest first",
        OutingsSerializer,
        parameters=[_GAME, ONLINE, OpenApiParameter("page", int)],
    )
    @cached_route(of_player)
    def get(self, request: Request, club_id: UUID, person_id: UUID) -> Response:
        stats = stats_for(self.actor, club_id, person_id, request.query_params)
        page, lines = stats.matches(request.query_params.get("page"))
        answer = {"page": page.number, "pages": page.paginator.num_pages, "matches": lines}
        return Response(OutingsSerializer(answer).data)

from typing import Any
from uuid import UUID

from msgspec import to_builtins
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response

from clubs import access
from clubs.access import May
from clubs.routes import Appended, Created, Expecting, Route, WithReason, reads, writes
from gameplay.queries import fouls_of_tournament
from gameplay.serializers import ListedFoulSerializer
from ledger import store
from tournaments import commands, queries
from tournaments import serializers as shapes
from tournaments.events import Regulations
from tournaments.models import Tournament
from tournaments.regulations import regulations_for


def _tournament(tournament: Tournament) -> Any:
    return shapes.TournamentSerializer(
        {
            **to_builtins(tournament.regulations),
            "id": tournament.stream,
            "seq": store.length_of(tournament.stream),
            "club": tournament.club,
            "title": tournament.title.text,
            "public": tournament.public,
            "fingerprint": tournament.fingerprint or None,
        }
    ).data


def _plan(data: dict[str, Any]) -> tuple[str, Regulations, bool]:
    regulations = regulations_for(**{key: data[key] for key in Regulations.__struct_fields__})
    return data["title"], regulations, data["public"]


class Tournaments(Route):
    @reads("A club's tournaments", shapes.TournamentSerializer(many=True))
    def get(self, request: Request, club_id: UUID) -> Response:
        access.require(self.actor, May.SEE_CLUB, club_id)
        return Response([_tournament(each) for each in queries.tournaments().filter(club=club_id)])

    @writes("Create a tournament", shapes.PlanSerializer, Created, 201)
    def post(self, request: Request, club_id: UUID) -> Response:
        plan = _plan(self.given(shapes.PlanSerializer))
        return Response(commands.create_tournament(self.call(), club_id, *plan), 201)


class TournamentRoute(Route):
    def tournament(self) -> Tournament:
        return queries.tournament_to_read(self.actor, self.kwargs["tournament_id"])

    def state(self) -> Any:
        return _tournament(self.tournament())


class OneTournament(TournamentRoute):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @reads("One tournament", shapes.TournamentSerializer)
    def get(self, request: Request, tournament_id: UUID) -> Response:
        return Response(self.state())

    @writes(
        "Change its name, its audience or its regulations", shapes.AmendmentSerializer, Appended
    )
    def put(self, request: Request, tournament_id: UUID) -> Response:
        data = self.given(shapes.AmendmentSerializer)
        return Response(commands.amend_tournament(self.call(data), tournament_id, *_plan(data)))


class Entries(TournamentRoute):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @reads("The entries", shapes.EntrySerializer(many=True))
    def get(self, request: Request, tournament_id: UUID) -> Response:
        entries = queries.entries_of(self.tournament().stream)
        return Response(shapes.EntrySerializer(entries, many=True).data)

    @writes("Enter members", shapes.NewEntriesSerializer, shapes.EnteredSerializer, 201)
    def post(self, request: Request, tournament_id: UUID) -> Response:
        data = self.given(shapes.NewEntriesSerializer)
        return Response(commands.enter_players(self.call(data), tournament_id, data["people"]), 201)


class OneEntry(TournamentRoute):
    @writes("Withdraw a player", None, Appended)
    def delete(self, request: Request, tournament_id: UUID, entry_id: UUID) -> Response:
        return Response(commands.withdraw_player(self.call(), tournament_id, entry_id))


class Rounds(TournamentRoute):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @reads("The rounds, with their tables", shapes.RoundSerializer(many=True))
    def get(self, request: Request, tournament_id: UUID) -> Response:
        rounds = queries.seated_rounds(self.tournament().stream)
        return Response(shapes.RoundSerializer(rounds, many=True).data)

    @writes("Draw a round from a seed", shapes.DrawSerializer, shapes.DrawnSerializer, 201)
    def post(self, request: Request, tournament_id: UUID) -> Response:
        data = self.given(shapes.DrawSerializer)
        answer = commands.draw_round(self.call(data), tournament_id, data["number"], data["seed"])
        return Response(answer, 201)


class OneRound(TournamentRoute):
    @writes("Take back the last round", None, Appended)
    def delete(self, request: Request, tournament_id: UUID, number: int) -> Response:
        return Response(commands.cancel_round(self.call(), tournament_id, number))


class Leaderboard(TournamentRoute):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @reads("The leaderboard", shapes.LeaderboardSerializer)
    def get(self, request: Request, tournament_id: UUID) -> Response:
        board = queries.leaderboard(self.tournament())
        rows = [{"entry": entry, "row": row} for entry, row in board.rows]
        return Response(
            shapes.LeaderboardSerializer({"unconfirmed": board.unconfirmed, "rows": rows}).data
        )


class Fouls(TournamentRoute):
    @reads("Every foul found or called", ListedFoulSerializer(many=True))
    def get(self, request: Request, tournament_id: UUID) -> Response:
        queries.tournament_for(self.actor, tournament_id, May.REFEREE)
        return Response(ListedFoulSerializer(fouls_of_tournament(tournament_id), many=True).data)


class Finish(TournamentRoute):
    @writes("Finish the tournament", Expecting, shapes.FinishedSerializer)
    def post(self, request: Request, tournament_id: UUID) -> Response:
        call = self.call(self.given(Expecting))
        return Response(commands.finish_tournament(call, tournament_id))


class Reopening(TournamentRoute):
    @writes("Reopen a finished tournament", WithReason, Appended)
    def post(self, request: Request, tournament_id: UUID) -> Response:
        data = self.given(WithReason)
        return Response(commands.reopen_tournament(self.call(data), tournament_id, data["reason"]))

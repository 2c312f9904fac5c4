"""The routes that list, set up and remove leaderboards. `ids` holds the one id in the address."""

from typing import Any
from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access.permissions import May
from clubs.access.routes import Route
from clubs.queries import club_for
from frame.api import PlainSerializer
from scoring.leaderboards.commands import Leaderboards


class LeaderboardList(Route):
    boards: Leaderboards[Any]
    takes: type[PlainSerializer]
    gives: type[PlainSerializer]

    def get(self, request: Request, club_id: UUID) -> Response:
        club_for(self.actor, club_id)
        return Response(self.gives(self.part_of(self.boards.of(club_id)), many=True).data)

    def post(self, request: Request, club_id: UUID) -> Response:
        club_for(self.actor, club_id, May.ORGANIZE)
        made = self.boards.create(self.ctx(), club_id, **self.given(self.takes))
        return Response(self.gives(self.boards.get(self.actor, made["id"])).data, 201)


class LeaderboardDetail(Route):
    boards: Leaderboards[Any]
    takes: type[PlainSerializer]
    gives: type[PlainSerializer]

    def get(self, request: Request, **ids: UUID) -> Response:
        (id_,) = ids.values()
        return Response(self.gives(self.boards.get(self.actor, id_)).data)

    def put(self, request: Request, **ids: UUID) -> Response:
        (id_,) = ids.values()
        self.boards.get(self.actor, id_, May.ORGANIZE)
        self.boards.amend(self.ctx(), id_, **self.given(self.takes))
        return self.get(request, **ids)

    def delete(self, request: Request, **ids: UUID) -> Response:
        self.boards.remove(self.actor, *ids.values())
        return Response(status=204)

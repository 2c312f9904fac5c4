from typing import Any
from uuid import UUID

from django.utils.translation import gettext
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import permissions
from clubs.access.permissions import May
from clubs.access.routes import Appended, Created, Expecting, Route, WithReason, reads, writes
from frame.api import PartSerializer, PlainSerializer
from gameplay.rules.registry import DEFAULT_GAME
from ledger.feed.responses import cached_route
from ledger.feed.scopes import of_site
from tournaments import queries
from tournaments.domain.regulations import Regulations
from tournaments.formats.regulations import regulations_from
from tournaments.routes import (
    PlanSerializer,
    RegulationsSerializer,
    TournamentRoute,
    TournamentSerializer,
    tournament_data,
    tournaments_data,
)
from tournaments.scopes import of_tournament
from tournaments.setup import commands
from tournaments.setup.presets import PRESETS


class PresetSerializer(PlainSerializer):
    id = serializers.CharField()
    name = serializers.CharField()
    takes = serializers.CharField(help_text="Its hours and scorers, in a sentence.")
    regulations = RegulationsSerializer()


class NewTournamentSerializer(PlanSerializer):
    preset = serializers.ChoiceField(
        list(PRESETS), required=False, help_text="Fills in what is left out."
    )


class AmendmentSerializer(PlanSerializer, Expecting):
    pass


class FinishedSerializer(Appended):
    fingerprint = serializers.CharField()


def _plan(request: Request, data: dict[str, Any]) -> tuple[str, Regulations, bool, bool]:
    preset = PRESETS[data["preset"]].regulations if "preset" in data else {}
    return (
        data["title"],
        regulations_from(preset | data),
        data["public"],
        "public" not in request.data,
    )


class Presets(Route):
    permission_classes = [AllowAny]

    @reads("Regulations to start from", PresetSerializer(many=True))
    @cached_route(of_site)
    def get(self, request: Request) -> Response:
        return Response(
            [
                {
                    "id": key,
                    "name": preset.name.say(gettext),
                    "takes": preset.takes(DEFAULT_GAME).say(gettext),
                    "regulations": preset.regulations,
                }
                for key, preset in PRESETS.items()
            ]
        )


class Tournaments(Route):
    @reads("A club's tournaments", TournamentSerializer(many=True), parameters=[PartSerializer])
    def get(self, request: Request, club_id: UUID) -> Response:
        permissions.require(self.actor, May.SEE_CLUB, club_id)
        return Response(tournaments_data(self.part_of(queries.tournaments().filter(club=club_id))))

    @writes("Create a tournament", NewTournamentSerializer, Created, 201)
    def post(self, request: Request, club_id: UUID) -> Response:
        plan = _plan(request, self.given(NewTournamentSerializer))
        return Response(commands.create_tournament(self.ctx(), club_id, *plan), 201)


class OneTournament(TournamentRoute):
    @reads("One tournament", TournamentSerializer)
    @cached_route(of_tournament)
    def get(self, request: Request, tournament_id: UUID) -> Response:
        return Response(self.resource())

    @writes("Replace its name, its audience and its regulations", AmendmentSerializer, Appended)
    def put(self, request: Request, tournament_id: UUID) -> Response:
        data = self.given(AmendmentSerializer)
        plan = _plan(request, data)
        return Response(commands.amend_tournament(self.ctx(data), tournament_id, *plan))

    @writes("Remove a tournament that has no published round", None, Appended)
    def delete(self, request: Request, tournament_id: UUID) -> Response:
        return self.run(commands.remove_tournament)

    def stored(self) -> dict[str, Any]:
        """Another game has options of its own, and another table size its own match points."""
        stored = dict(tournament_data(self.tournament(May.ORGANIZE)))
        for key, follower in (("game", "options"), ("table_size", "match_points")):
            if self.request.data.get(key, stored[key]) != stored[key]:
                del stored[follower]
        return stored


class Finish(TournamentRoute):
    @writes("Finish the tournament", Expecting, FinishedSerializer)
    def post(self, request: Request, tournament_id: UUID) -> Response:
        return self.run(commands.finish_tournament, Expecting)


class Reopening(TournamentRoute):
    @writes("Reopen a finished tournament", WithReason, Appended)
    def post(self, request: Request, tournament_id: UUID) -> Response:
        return self.run(commands.reopen_tournament, WithReason)

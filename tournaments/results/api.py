from typing import Any
from uuid import UUID

from django.http import Http404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access.permissions import May
from clubs.access.routes import reads, writes
from frame.api import PlainSerializer
from ledger.feed.responses import cached_route
from tournaments.results import commands
from tournaments.results.queries import dates_of
from tournaments.routes import TournamentRoute
from tournaments.scopes import of_tournament


class NewRoundDateSerializer(PlainSerializer):
    day = serializers.DateField(allow_null=True, help_text="Null to follow the event's date again.")


class RoundDateSerializer(PlainSerializer):
    day = serializers.DateField()
    default = serializers.DateField(help_text="What `day` is unless it is corrected.")


class DateOfRound(TournamentRoute):
    @reads("The day on which the round was played", RoundDateSerializer)
    @cached_route(of_tournament)
    def get(self, request: Request, tournament_id: UUID, number: int) -> Response:
        if not (found := dates_of(self.tournament()).get(number)):
            raise Http404
        return Response(RoundDateSerializer(found).data)

    @writes("Correct the round's date", NewRoundDateSerializer, RoundDateSerializer)
    def put(self, request: Request, tournament_id: UUID, number: int) -> Response:
        self.tournament(May.ORGANIZE)
        day = self.given(NewRoundDateSerializer)["day"]
        commands.date_rounds(self.ctx(), tournament_id, {number: day})
        return self.get(request, tournament_id=tournament_id, number=number)

    def stored(self) -> dict[str, Any]:
        """Filling in `day` would stop it following the event's date."""
        return {}

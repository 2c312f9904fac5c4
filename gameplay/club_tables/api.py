"""The routes for club tables."""

from uuid import UUID

from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import permissions
from clubs.access.routes import Appended, Created, Expecting, Route, reads, writes
from clubs.queries import club_for
from frame.api import Id, PlainSerializer
from gameplay.club_tables import commands
from gameplay.club_tables.suggestions import USUAL_HANDS
from gameplay.matches.api import MatchRoute
from gameplay.matches.regulations import DEPTHS
from gameplay.matches.serializers import PlayerSerializer
from gameplay.rules.registry import GAMES

_MOST_SEATS = max(max(game.seats) for game in GAMES.values())


class NewTableSerializer(PlainSerializer):
    game = serializers.CharField(max_length=32)
    people = serializers.ListField(
        child=Id(), max_length=_MOST_SEATS, help_text="In playing order."
    )
    options = serializers.DictField(default=dict)
    hands = serializers.IntegerField(default=USUAL_HANDS)
    rated = serializers.BooleanField(default=True)
    played_at = serializers.DateTimeField(required=False, help_text="By default, now.")
    depth = serializers.ChoiceField(
        list(DEPTHS), required=False, help_text="What its scorer's page opens with. Not paper."
    )


class ClubTableSerializer(PlainSerializer):
    id = serializers.UUIDField(help_text="The id of its match.")
    game = serializers.CharField()
    played_at = serializers.DateTimeField()
    players = PlayerSerializer(many=True)
    totals = serializers.ListField(child=serializers.IntegerField())
    planned_hands = serializers.IntegerField()
    scored_hands = serializers.IntegerField()
    confirmed = serializers.BooleanField()
    online = serializers.BooleanField()


class ClubTablesSerializer(PlainSerializer):
    page = serializers.IntegerField()
    pages = serializers.IntegerField()
    tables = ClubTableSerializer(many=True)


class Tables(Route):
    @reads(
        "The club's tables outside tournaments",
        ClubTablesSerializer,
        parameters=[OpenApiParameter("page", int)],
    )
    def get(self, request: Request, club_id: UUID) -> Response:
        club_for(self.actor, club_id)
        page, listed = commands.tables_of(club_id, request.query_params.get("page"))
        tables = [
            {
                **vars(match),
                "id": match.stream,
                "online": bool(match.online),
                "players": [
                    {"person": person, "name": name}
                    for person, name in zip(match.people, names, strict=True)
                ],
            }
            for match, names, _ in listed
        ]
        answer = {"page": page.number, "pages": page.paginator.num_pages, "tables": tables}
        return Response(ClubTablesSerializer(answer).data)

    @writes("Start a club table", NewTableSerializer, Created, 201, needs_key=True)
    def post(self, request: Request, club_id: UUID) -> Response:
        club_for(self.actor, club_id, permissions.May.REFEREE)
        data = self.given(NewTableSerializer)
        return Response(commands.start_table(self.ctx(), club_id, **data), 201)


class Cancel(MatchRoute):
    @writes("Remove a club table that has no hands", Expecting, Appended)
    def post(self, request: Request, match_id: UUID) -> Response:
        return Response(commands.cancel_table(self.ctx(self.given(Expecting)), match_id))

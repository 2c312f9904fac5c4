"""The list and its files, for a club. A tournament's routes give these another scope."""

from typing import Any

from django.http import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access.routes import Route, reads
from clubs.queries import club_for
from clubs.rosters.downloads import MEDIA_TYPES
from frame.api import Id, PlainSerializer
from gameplay.hand_search import queries
from gameplay.hand_search.downloads import selection_file
from gameplay.hand_search.selection import GREATEST_VALUE, Scope, Selection
from gameplay.hand_search.terms import ANY_FOUL
from gameplay.matches.api import AnyAccept
from gameplay.matches.serializers import HandSerializer, PlayerSerializer, integers
from gameplay.rules.registry import GAMES
from ledger.long_requests import may_wait

_PATTERNS = sorted({code for game in GAMES.values() for code in game.patterns})
_FOULS = sorted({code for game in GAMES.values() for code in game.fouls})


class HandFiltersSerializer(PlainSerializer):
    game = serializers.ChoiceField(list(GAMES), required=False)
    player = Id(required=False, help_text="A person who sat at the table.")
    winner = Id(required=False, help_text="A person who won the hand.")
    pattern = serializers.ChoiceField(_PATTERNS, required=False)
    foul = serializers.ChoiceField([ANY_FOUL, *_FOULS], required=False, help_text="Not dismissed.")
    min_value = serializers.IntegerField(required=False, min_value=0, max_value=GREATEST_VALUE)
    first_day = serializers.DateField(required=False, help_text="Of play.")
    last_day = serializers.DateField(required=False)
    confirmed = serializers.BooleanField(
        required=False, help_text="True leaves out matches that are not confirmed."
    )


class HandSearchSerializer(HandFiltersSerializer):
    after = serializers.CharField(default="", help_text="The `next` of the page before.")


class FoundHandSerializer(HandSerializer):
    match = serializers.UUIDField()
    number = serializers.IntegerField(help_text="Within its match, from 1.")
    tournament = serializers.UUIDField(allow_null=True)
    round = serializers.IntegerField(allow_null=True)
    table = serializers.IntegerField(allow_null=True)
    played_at = serializers.DateTimeField()
    game = serializers.CharField()
    players = PlayerSerializer(many=True)
    confirmed = serializers.BooleanField()
    by_totals = serializers.BooleanField(help_text="It is a paper sheet's totals, not one hand.")
    winners = integers()
    patterns = serializers.ListField(child=serializers.CharField())
    value = serializers.IntegerField(
        allow_null=True, help_text="The score's, or else the most that one seat gained."
    )


class FoundHandsSerializer(PlainSerializer):
    hands = FoundHandSerializer(many=True)
    next = serializers.CharField(allow_null=True, help_text="The next page's `after`.")
    behind = serializers.BooleanField(help_text="A rebuild or a new date has yet to reach it.")


class HandsRoute(Route):
    def scope(self) -> Scope:
        club = club_for(self.actor, self.kwargs["club_id"])
        return Scope(club.id, club.name)


class Hands(HandsRoute):
    @reads(
        "Find ended hands, the latest match first",
        FoundHandsSerializer,
        parameters=[HandSearchSerializer],
    )
    def get(self, request: Request, **ids: Any) -> Response:
        scope, filters = self.scope(), self.given(HandSearchSerializer, request.query_params)
        after = filters.pop("after")
        page = queries.page_after(Selection(scope, **filters), after)
        hands = [_as_data(each) for each in page.hands]
        answer = {"hands": hands, "next": page.next, "behind": queries.is_behind(scope)}
        return Response(FoundHandsSerializer(answer).data)


@may_wait
class HandsFile(HandsRoute):
    content_negotiation_class = AnyAccept

    @reads(
        "Download hands: a row for each hand and seat, or a ZIP of records",
        {(200, media): OpenApiTypes.BINARY for media in MEDIA_TYPES.values()},
        parameters=[
            OpenApiParameter("kind", location=OpenApiParameter.PATH, enum=list(MEDIA_TYPES)),
            HandFiltersSerializer,
        ],
    )
    def get(self, request: Request, kind: str, **ids: Any) -> HttpResponseBase:
        scope, filters = self.scope(), self.given(HandFiltersSerializer, request.query_params)
        return selection_file(request._request, Selection(scope, **filters), kind)


def _as_data(each: queries.FoundHand) -> dict[str, Any]:
    match = each.found.match
    seated = zip(match.people, each.found.names, strict=True)
    return {
        **vars(match),
        **vars(each.hand),
        "match": match.stream,
        "number": each.number,
        "played_at": each.found.played_at,
        "players": [{"person": person, "name": name} for person, name in seated],
        "winners": each.winners,
        "patterns": each.patterns,
        "value": each.value,
    }

from typing import Any

from django.utils.translation import gettext
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import permissions
from clubs.access.routes import Route, reads
from frame.api import PlainSerializer
from gameplay.catalogue import enabled_games
from gameplay.catalogue.enabled_games import offered_games
from gameplay.matches.serializers import integers
from gameplay.rules.options import complete_options
from gameplay.rules.protocol import Game
from ledger.feed.responses import cached_route
from ledger.feed.scopes import of_site


class OptionSerializer(PlainSerializer):
    key = serializers.CharField()
    name = serializers.CharField()
    default = serializers.JSONField()
    choices = serializers.ListField(child=serializers.JSONField())
    is_list = serializers.BooleanField(
        help_text="Any of `choices`, or as many numbers as `default`."
    )
    span = serializers.ListField(child=serializers.IntegerField(), allow_null=True)


class GameSerializer(PlainSerializer):
    id = serializers.CharField()
    name = serializers.CharField()
    revision = serializers.IntegerField()
    seats = integers()
    options = OptionSerializer(many=True)
    events = serializers.ListField(child=serializers.CharField())
    fouls = serializers.DictField(child=serializers.CharField(), help_text="Names by code.")


class OfferedSerializer(PlainSerializer):
    games = serializers.ListField(child=serializers.CharField(max_length=32), max_length=100)


class Games(Route):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @reads("The games on offer, with their options", GameSerializer(many=True))
    @cached_route(of_site)
    def get(self, request: Request) -> Response:
        return Response([_game(game) for game in offered_games()])


class Offered(Route):
    @reads("The ids of the games that the site offers", OfferedSerializer)
    def get(self, request: Request) -> Response:
        permissions.require_administrator(self.actor)
        return self._chosen()

    @reads("Choose the games that the site offers", OfferedSerializer, request=OfferedSerializer)
    def put(self, request: Request) -> Response:
        permissions.require_administrator(self.actor)
        enabled_games.choose_games(self.actor, self.given(OfferedSerializer)["games"])
        return self._chosen()

    def _chosen(self) -> Response:
        return Response({"games": [game.id for game in enabled_games.offered_games()]})


def _game(game: Game) -> dict[str, Any]:
    defaults = complete_options(game.options, {})
    return {
        "id": game.id,
        "name": game.name.say(gettext),
        "revision": game.revision,
        "seats": game.seats,
        "options": [
            {
                "key": option.key,
                "name": option.label.say(gettext),
                "default": defaults[option.key],
                "choices": list(option.choices),
                "span": option.span,
                "is_list": option.is_list,
            }
            for option in game.options
        ],
        "events": list(game.events),
        "fouls": {code: rule.name.say(gettext) for code, rule in game.fouls.items()},
    }

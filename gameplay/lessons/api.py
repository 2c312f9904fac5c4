"""A day's puzzle for a program, in the JSON of `paiju advise`."""

from django.utils.translation import gettext
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access.routes import Route, reads
from frame.api import PlainSerializer
from gameplay.lessons.days import of_today, puzzle_asked_for
from gameplay.review.serializers import AdviceSerializer
from ledger.feed.responses import cached_route
from ledger.long_requests import may_wait


class PuzzleDaySerializer(PlainSerializer):
    day = serializers.DateField(required=False, help_text="Today, or a day of the last year.")


class PuzzleSerializer(PlainSerializer):
    day = serializers.DateField()
    game = serializers.CharField()
    players = serializers.IntegerField()
    seat = serializers.IntegerField()
    events = serializers.ListField(child=serializers.DictField())


@may_wait
class DailyPuzzle(Route):
    permission_classes = [AllowAny]

    @reads("A day's puzzle, as a position", PuzzleSerializer, parameters=[PuzzleDaySerializer])
    @cached_route(of_today)
    def get(self, request: Request, game_id: str) -> Response:
        rules, day, puzzle = puzzle_asked_for(request._request, game_id)
        position = {"players": rules.seats, "seat": puzzle.seat, "events": puzzle.events}
        return Response({"day": day.isoformat(), "game": game_id, **position})


@may_wait
class PuzzleAnswer(Route):
    permission_classes = [AllowAny]

    @reads("Its choices, best first", AdviceSerializer, parameters=[PuzzleDaySerializer])
    @cached_route(of_today)
    def get(self, request: Request, game_id: str) -> Response:
        *_, puzzle = puzzle_asked_for(request._request, game_id)
        return Response({"choices": [each.as_json(gettext) for each in puzzle.advice]})

from uuid import UUID

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access.permissions import May
from clubs.access.routes import Appended, reads, writes
from frame.api import PlainSerializer
from tournaments.publicity.models import LONGEST_ANNOUNCEMENT
from tournaments.routes import TournamentRoute
from tournaments.screen.commands import steer_screen
from tournaments.screen.models import AUTOMATIC, Steering
from tournaments.screen.screen import CHOICES, PODIUMS, SLIDES, Screen


class ScreenChoiceSerializer(PlainSerializer):
    slide = serializers.ChoiceField(CHOICES)
    table = serializers.IntegerField(
        default=None, allow_null=True, help_text="For `table`: its number in the last round."
    )
    announcement = serializers.UUIDField(
        default=None, allow_null=True, help_text="For `announcement`. By default, today's newest."
    )
    revealed = serializers.IntegerField(
        default=0, help_text="For a podium: how many places are shown, from the lowest."
    )


class ScreenSteeringSerializer(ScreenChoiceSerializer):
    text = serializers.CharField(
        default="",
        max_length=LONGEST_ANNOUNCEMENT,
        help_text="For `announcement`: post this one, and put it up.",
    )


class ScreenSerializer(ScreenChoiceSerializer):
    showing = serializers.ListField(
        child=serializers.CharField(), help_text="The slides that take turns now."
    )
    offered = serializers.ListField(
        child=serializers.CharField(), help_text="Those that have something to show."
    )
    places = serializers.IntegerField(help_text="How many the chosen podium has to reveal.")


class BigScreen(TournamentRoute):
    @reads("What the big screen shows", ScreenSerializer)
    def get(self, request: Request, tournament_id: UUID) -> Response:
        screen = Screen(self.snapshot(May.ORGANIZE), Steering.of(tournament_id))
        steering = screen.steering
        has_tables = screen.round is not None
        offered = [s for s in SLIDES if screen.offers(s) or (s == "table" and has_tables)]
        told = {
            **vars(steering),
            "showing": screen.in_turn(),
            "offered": [AUTOMATIC, *offered],
            "places": len(screen.steps(steering.slide)) if steering.slide in PODIUMS else 0,
        }
        return Response(ScreenSerializer(told).data)

    @writes("Steer the big screen", ScreenSteeringSerializer, Appended)
    def post(self, request: Request, tournament_id: UUID) -> Response:
        return self.run(steer_screen, ScreenSteeringSerializer)

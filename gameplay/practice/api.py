from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import permissions
from clubs.access.routes import Route, reads
from frame.api import PlainSerializer
from gameplay.practice import switch


class PracticeSwitchSerializer(PlainSerializer):
    on = serializers.BooleanField()


class PracticeSwitch(Route):
    @reads("Whether the site offers practice", PracticeSwitchSerializer)
    def get(self, request: Request) -> Response:
        permissions.require_administrator(self.actor)
        return Response({"on": switch.is_on()})

    @reads("Switch practice on or off", PracticeSwitchSerializer, request=PracticeSwitchSerializer)
    def put(self, request: Request) -> Response:
        permissions.require_administrator(self.actor)
        switch.switch_practice(self.actor, self.given(PracticeSwitchSerializer)["on"])
        return Response({"on": switch.is_on()})

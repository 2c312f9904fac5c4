from collections.abc import Sequence
from itertools import islice
from uuid import UUID

from django.http import Http404
from django.utils.translation import gettext
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access.routes import reads
from frame.api import PlainSerializer
from gameplay.matches.api import MatchRoute
from gameplay.matches.scopes import of_match
from gameplay.matches.viewer import Action
from gameplay.replay.stepping import step_through
from gameplay.rules.verdicts import Group
from ledger.feed.responses import cached_route


class GroupSerializer(PlainSerializer):
    name = serializers.CharField()
    cards = serializers.CharField()


class WaitSerializer(PlainSerializer):
    card = serializers.CharField()
    scores = serializers.DictField(help_text="A score for each way in which the card may arrive.")


class SeatViewSerializer(PlainSerializer):
    held = serializers.IntegerField()
    unnamed = serializers.IntegerField(help_text="Cards put down unseen and not yet named.")
    concealed = serializers.CharField(allow_null=True)
    laid = GroupSerializer(many=True)
    dead = serializers.CharField()
    passed = serializers.CharField()
    waiting = WaitSerializer(many=True)


class MomentSerializer(PlainSerializer):
    move = serializers.IntegerField()
    moves = serializers.IntegerField()
    event = serializers.DictField()
    told = serializers.CharField()
    seats = SeatViewSerializer(many=True)
    middle = GroupSerializer(many=True)


class OneMoment(MatchRoute):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @reads("The table after one move of one hand", MomentSerializer)
    @cached_route(of_match)
    def get(self, request: Request, match_id: UUID, number: int, move: int) -> Response:
        viewer = self.viewer(Action.READ)
        hand, rules = viewer.hand_numbered(number), viewer.match.rules
        if not 1 <= move <= len(hand.moves):
            raise Http404
        step, played = next(islice(step_through(rules, hand.moves), move - 1, None))
        table = played.view(range(rules.seats))
        seats = [
            {
                **seat._asdict(),
                "laid": _groups(seat.laid, viewer.names),
                "waiting": [wait.as_json() for wait in seat.waiting],
            }
            for seat in table.seats
        ]
        answer = {
            "move": move,
            "moves": len(hand.moves),
            "event": hand.moves[move - 1],
            "told": step.told.say(gettext, viewer.names),
            "seats": seats,
            "middle": _groups(table.middle, viewer.names),
        }
        return Response(MomentSerializer(answer).data)


def _groups(groups: Sequence[Group], names: Sequence[str]) -> list[dict[str, str]]:
    return [{"name": group.name.say(gettext, names), "cards": group.cards} for group in groups]

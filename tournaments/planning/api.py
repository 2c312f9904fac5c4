from typing import Any
from uuid import UUID

from django.utils.translation import gettext
from msgspec import to_builtins
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access.permissions import May
from clubs.access.routes import Created, Route, reads, writes
from clubs.models import LONGEST_TITLE
from clubs.queries import club_for
from frame.api import PlainSerializer
from tournaments.planning import commands, wording
from tournaments.planning.needs import Needs, needs_from
from tournaments.planning.planner import SHAPES, Plan, plan_named, plans_for
from tournaments.routes import RegulationsSerializer, TournamentRoute

_PLANS = [shape.id for shape in SHAPES]


class NeedsSerializer(PlainSerializer):
    game = serializers.CharField()
    players = serializers.IntegerField()
    hours = serializers.DecimalField(5, 2, help_text="Of each day, with any meal.")
    volunteers = serializers.IntegerField(help_text="Besides the organizer.")
    start = serializers.TimeField(required=False, help_text="Of the check-in. 09:00 if left out.")
    days = serializers.IntegerField(required=False)
    table_size = serializers.IntegerField(required=False)
    minutes_a_hand = serializers.IntegerField(required=False)


class NewTitleSerializer(PlainSerializer):
    title = serializers.CharField(max_length=LONGEST_TITLE)


class PlannedTournamentSerializer(NeedsSerializer, NewTitleSerializer):
    plan = serializers.ChoiceField(_PLANS, required=False, help_text="The best if left out.")
    public = serializers.BooleanField(default=False)
    first_day = serializers.DateField(default=None, allow_null=True)
    options = serializers.DictField(default=dict)


class SlotSerializer(PlainSerializer):
    day = serializers.IntegerField(help_text="From 1.")
    start = serializers.CharField(help_text="Such as 9:30.")
    end = serializers.CharField()
    kind = serializers.CharField(help_text="check_in, opening, round, meal, results or ceremony.")
    name = serializers.CharField()


class ProposalSerializer(PlainSerializer):
    id = serializers.ChoiceField(_PLANS)
    name = serializers.CharField()
    summary = serializers.CharField()
    regulations = RegulationsSerializer()
    referees = serializers.IntegerField(help_text="Besides the organizer.")
    scorers = serializers.IntegerField(help_text="With paper sheets, further typists.")
    timetable = SlotSerializer(many=True)
    assumptions = serializers.ListField(child=serializers.CharField())


class Plans(Route):
    @reads(
        "Formats that fit, the best first. If none does, 400 says what it would take",
        ProposalSerializer(many=True),
        parameters=[NeedsSerializer],
    )
    def get(self, request: Request, club_id: UUID) -> Response:
        club_for(self.actor, club_id, May.ORGANIZE)
        needs = needs_from(**self.given(NeedsSerializer, request.query_params))
        proposals = [_proposal(plan, needs) for plan in plans_for(needs)]
        return Response(ProposalSerializer(proposals, many=True).data)

    @writes("Create a tournament from a plan", PlannedTournamentSerializer, Created, 201)
    def post(self, request: Request, club_id: UUID) -> Response:
        club_for(self.actor, club_id, May.ORGANIZE)
        data = self.given(PlannedTournamentSerializer)
        asked = self.given(NeedsSerializer)
        needs, data = needs_from(**asked), {key: data[key] for key in data.keys() - asked.keys()}
        plan = plan_named(needs, data.pop("plan", None))
        return Response(commands.create_from_plan(self.ctx(), club_id, plan, **data), 201)


class Repeat(TournamentRoute):
    @writes(
        "Create a private tournament with its regulations, prizes, particulars and logo",
        NewTitleSerializer,
        Created,
        201,
    )
    def post(self, request: Request, tournament_id: UUID) -> Response:
        return self.run(commands.repeat_tournament, NewTitleSerializer, 201)


def _proposal(plan: Plan, needs: Needs) -> dict[str, Any]:
    return {
        "id": plan.shape.id,
        "name": plan.shape.name.say(gettext),
        "summary": wording.summary_of(plan).say(gettext),
        "regulations": to_builtins(plan.regulations),
        "referees": plan.crew.referees,
        "scorers": plan.crew.scorers,
        "timetable": [
            {
                **slot._asdict(),
                "start": wording.clock_time(slot.start),
                "end": wording.clock_time(slot.end),
                "name": slot.name.say(gettext),
            }
            for slot in plan.timetable
        ],
        "assumptions": [each.say(gettext) for each in wording.assumptions_of(plan, needs)],
    }

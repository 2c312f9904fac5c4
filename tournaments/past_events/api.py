from typing import Any
from uuid import UUID

from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access.permissions import May
from clubs.access.routes import Appended, Created, Route, reads, writes
from clubs.aliases import aliases_of
from clubs.models import LONGEST_TITLE
from clubs.queries import club_for
from clubs.rosters.api import GuessSerializer
from clubs.rosters.forms import answers_in, choices_in
from frame.api import JSONParser, PartSerializer, PlainSerializer
from ledger.feed.responses import cached_route
from ledger.long_requests import long_running
from tournaments.past_events import commands, queries
from tournaments.past_events.commands import TypedStandings
from tournaments.past_events.models import PastEvent
from tournaments.past_events.previews import preview_of
from tournaments.past_events.reading import open_standings, standings_from
from tournaments.past_events.scopes import of_past_event


class PastEventHeadingSerializer(PlainSerializer):
    title = serializers.CharField(max_length=LONGEST_TITLE)
    day = serializers.DateField()
    game = serializers.CharField()


class PastEventChangeSerializer(PastEventHeadingSerializer):
    public = serializers.BooleanField()


class PastEventSerializer(PastEventChangeSerializer):
    id = serializers.UUIDField()
    club = serializers.UUIDField()


class FinalPlaceSerializer(PlainSerializer):
    rank = serializers.IntegerField()
    person = serializers.UUIDField()
    name = serializers.CharField()
    unit = serializers.CharField(allow_blank=True)
    points = serializers.CharField(allow_null=True, help_text="Exact, such as 35/2.")


class TypedStandingsSerializer(PlainSerializer):
    text = serializers.CharField(
        default="", allow_blank=True, trim_whitespace=False, help_text="Such as `1 张伟 合江 12`."
    )
    file = serializers.FileField(
        required=False, allow_empty_file=True, help_text="It takes the place of `text`."
    )
    answers = serializers.ListField(
        child=serializers.CharField(),
        default=list,
        help_text="To overrule a guess: its `key`, a colon, and the `value` of one of its options.",
    )
    choices = serializers.ListField(
        child=serializers.CharField(),
        default=list,
        help_text="A row's `index`, a colon, and a candidate's id or `new`.",
    )
    leave_out_refused = serializers.BooleanField(default=False)


class NewPastEventSerializer(PastEventHeadingSerializer, TypedStandingsSerializer):
    pass


class PlaceCandidateSerializer(PlainSerializer):
    person = serializers.UUIDField()
    description = serializers.CharField()


class PlacePreviewSerializer(FinalPlaceSerializer):
    index = serializers.IntegerField()
    person = serializers.UUIDField(allow_null=True, help_text="Null for a new guest.")
    points = serializers.CharField(allow_null=True, help_text="Such as 17.5.")
    is_settled = serializers.BooleanField(help_text="If not, it needs one of `choices`.")
    candidates = PlaceCandidateSerializer(many=True)
    notes = serializers.ListField(child=serializers.CharField())


class RefusedPlaceSerializer(PlainSerializer):
    row = serializers.IntegerField()
    name = serializers.CharField(allow_blank=True)
    message = serializers.CharField()


class StandingsPreviewSerializer(PlainSerializer):
    rows = PlacePreviewSerializer(many=True)
    refused = RefusedPlaceSerializer(many=True)
    passed_over = serializers.ListField(child=serializers.CharField(allow_blank=True))
    is_by_order = serializers.BooleanField(help_text="No column has ranks.")
    guesses = GuessSerializer(many=True)


def _typed(data: dict[str, Any]) -> TypedStandings:
    file = open_standings(data.get("file"), data["text"])
    standings = standings_from(file, answers_in(data["answers"]))
    return TypedStandings(standings, choices_in(data["choices"]), data["leave_out_refused"])


@long_running
class StandingsRoute(Route):
    parser_classes = [JSONParser, MultiPartParser]


class PastEvents(StandingsRoute):
    @reads("A club's past events", PastEventSerializer(many=True), parameters=[PartSerializer])
    def get(self, request: Request, club_id: UUID) -> Response:
        events = queries.past_events_of(club_for(self.actor, club_id).id)
        return Response(PastEventSerializer(self.part_of(events), many=True).data)

    @writes("Enter a past event by its standings", NewPastEventSerializer, Created, 201)
    def post(self, request: Request, club_id: UUID) -> Response:
        club_for(self.actor, club_id, May.ORGANIZE)
        data = self.given(NewPastEventSerializer)
        heading = data["title"], data["day"], data["game"]
        return Response(commands.enter_past_event(self.ctx(), club_id, *heading, _typed(data)), 201)


class PastEventPreview(StandingsRoute):
    @writes("What entering it would store", NewPastEventSerializer, StandingsPreviewSerializer)
    def post(self, request: Request, club_id: UUID) -> Response:
        club_for(self.actor, club_id, May.ORGANIZE)
        data = self.given(NewPastEventSerializer)
        event = PastEvent(club=club_id, title=data["title"], day=data["day"], game=data["game"])
        return Response(preview_of(commands.checked(event), _typed(data)))


class OnePastEvent(Route):
    permission_classes: Any = [IsAuthenticatedOrReadOnly]

    @reads("One past event", PastEventSerializer)
    @cached_route(of_past_event)
    def get(self, request: Request, event_id: UUID) -> Response:
        return Response(PastEventSerializer(queries.past_event_to_read(self.actor, event_id)).data)

    @writes("Change its name, date, game or audience", PastEventChangeSerializer, Created)
    def put(self, request: Request, event_id: UUID) -> Response:
        data = self.given(PastEventChangeSerializer)
        return Response(commands.correct_past_event(self.ctx(), event_id, typed=None, **data))

    @writes("Remove it, from its series too", None, Appended)
    def delete(self, request: Request, event_id: UUID) -> Response:
        return Response(commands.remove_past_event(self.ctx(), event_id))

    def stored(self) -> Any:
        event = queries.past_event_to_change(self.actor, self.kwargs["event_id"])
        return PastEventChangeSerializer(event).data


class FinalStandings(Route):
    permission_classes: Any = [IsAuthenticatedOrReadOnly]

    @reads("Its final standings", FinalPlaceSerializer(many=True), parameters=[PartSerializer])
    @cached_route(of_past_event)
    def get(self, request: Request, event_id: UUID) -> Response:
        event = queries.past_event_to_read(self.actor, event_id)
        aliases, rows = aliases_of(event.club), self.part_of(queries.standings_in(event))
        merged = [each._replace(person=aliases[each.person]) for each in rows]
        return Response(FinalPlaceSerializer(merged, many=True).data)


class Correction(StandingsRoute):
    @writes("Replace its standings", TypedStandingsSerializer, Created)
    def post(self, request: Request, event_id: UUID) -> Response:
        event = queries.past_event_to_change(self.actor, event_id)
        typed = _typed(self.given(TypedStandingsSerializer))
        heading = event.title, event.day, event.game
        return Response(commands.correct_past_event(self.ctx(), event_id, *heading, typed))


class CorrectionPreview(StandingsRoute):
    @writes("What replacing them would store", TypedStandingsSerializer, StandingsPreviewSerializer)
    def post(self, request: Request, event_id: UUID) -> Response:
        event = queries.past_event_to_change(self.actor, event_id)
        return Response(preview_of(event, _typed(self.given(TypedStandingsSerializer))))

from typing import Any, get_args
from uuid import UUID

from django.utils.translation import gettext
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access.routes import reads
from frame.api import PlainSerializer
from ledger.feed.responses import cached_route
from tournaments import scopes
from tournaments.current import Snapshot
from tournaments.paperwork.api import AwardSerializer, PrizeSerializer
from tournaments.public.day_queries import day_of
from tournaments.public.event import Phase, event_of
from tournaments.public.scopes import of_event
from tournaments.publicity.api import AnnouncementSerializer
from tournaments.routes import EntrySerializer, TournamentRoute


def _text() -> serializers.CharField:
    return serializers.CharField(allow_blank=True)


def _points(**more: Any) -> serializers.CharField:
    return serializers.CharField(allow_null=True, **more)


class TimetableRowSerializer(PlainSerializer):
    time = _text()
    text = serializers.CharField()


class PictureLinkSerializer(PlainSerializer):
    url = serializers.CharField(help_text="A path on this site.")
    width = serializers.IntegerField()
    height = serializers.IntegerField()


class SignUpTermsSerializer(PlainSerializer):
    until = serializers.DateField(allow_null=True, help_text="The last day, to its end.")
    asks_sex = serializers.BooleanField()
    asks_birth_year = serializers.BooleanField()
    asks_unit = serializers.BooleanField()
    takes_teams = serializers.BooleanField()


class EventPageSerializer(PlainSerializer):
    title = serializers.CharField()
    phase = serializers.ChoiceField(get_args(Phase))
    first_day = serializers.DateField(source="days.first", allow_null=True)
    last_day = serializers.DateField(source="days.last", allow_null=True)
    organizers = _text()
    place = _text()
    contact = _text()
    notices = _text()
    timetable = TimetableRowSerializer(many=True)
    regulations = serializers.ListField(child=serializers.CharField(), help_text="As sentences.")
    prizes = PrizeSerializer(many=True)
    awards = AwardSerializer(many=True, help_text="Empty until it is finished.")
    announcements = AnnouncementSerializer(many=True)
    pictures = serializers.DictField(child=PictureLinkSerializer(), help_text="By kind.")
    players = serializers.IntegerField()
    sign_up = SignUpTermsSerializer()
    sign_up_is_open = serializers.BooleanField()
    is_full = serializers.BooleanField()


class OwnRoundSerializer(PlainSerializer):
    number = serializers.IntegerField()
    table = serializers.IntegerField(allow_null=True, help_text="Null for a bye.")
    seat = serializers.IntegerField(allow_null=True, help_text="Counted from 1, as the hall does.")
    is_planned = serializers.BooleanField()
    match = serializers.UUIDField(allow_null=True)
    place = serializers.IntegerField(allow_null=True)
    hand_points = _points()
    match_points = _points()


class CutDistanceSerializer(PlainSerializer):
    places = serializers.IntegerField(help_text="How many go on.")
    is_inside = serializers.BooleanField()
    is_tied = serializers.BooleanField(help_text="For the cut's last place.")
    match_points = _points(help_text="Ahead of the first who is out, or behind the last who is in.")
    places_behind = serializers.IntegerField()


class PlayerDaySerializer(PlainSerializer):
    entry = EntrySerializer(source="entrant")
    next_seat = OwnRoundSerializer(allow_null=True)
    rounds = OwnRoundSerializer(many=True)
    rank = serializers.IntegerField(source="standing.rank", allow_null=True)
    ranked = serializers.IntegerField(help_text="How many players have a rank.")
    cut = CutDistanceSerializer(allow_null=True)
    made_the_cut = serializers.BooleanField(help_text="The one before the stage under way.")
    prizes = serializers.ListField(child=serializers.CharField(), help_text="Once it is finished.")


class EventPage(TournamentRoute):
    @reads("All that the event's own page says", EventPageSerializer)
    @cached_route(of_event)
    def get(self, request: Request, tournament_id: UUID) -> Response:
        event = event_of(self.snapshot())
        said = {"regulations": [each.say(gettext) for each in event.regulations]}
        return Response(EventPageSerializer(event._asdict() | said).data)


class PlayerDay(TournamentRoute):
    @reads("One player's seats, results and rank", PlayerDaySerializer)
    @cached_route(scopes.of_tournament)
    def get(self, request: Request, tournament_id: UUID, number: int) -> Response:
        return Response(PlayerDaySerializer(day_data(self.snapshot(), number)).data)


def day_data(snapshot: Snapshot, number: int) -> dict[str, Any]:
    own = day_of(snapshot, number)
    return own._asdict() | {"prizes": [prize.name for prize, _ in own.prizes]}

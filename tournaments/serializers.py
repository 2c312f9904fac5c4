"""The shapes of the API's tournaments."""

from rest_framework import serializers

from clubs.models import LONGEST_TITLE
from clubs.routes import Appended, Created, Expecting, Shape
from tournaments import commands
from tournaments.regulations import USUAL_HANDS


class PlanSerializer(Shape):
    title = serializers.CharField(max_length=LONGEST_TITLE)
    public = serializers.BooleanField(default=False)
    game = serializers.CharField()
    options = serializers.DictField(default=dict)
    table_size = serializers.IntegerField(default=4)
    hands = serializers.IntegerField(default=USUAL_HANDS)
    match_points = serializers.ListField(child=serializers.IntegerField(), default=list)


class AmendmentSerializer(PlanSerializer, Expecting):
    pass


class TournamentSerializer(PlanSerializer, Created):
    club = serializers.UUIDField()
    fingerprint = serializers.CharField(allow_null=True, help_text="Set once it is finished.")


class EntrySerializer(Shape):
    id = serializers.UUIDField()
    person = serializers.UUIDField(source="person_id")
    name = serializers.CharField(source="person.name")
    number = serializers.IntegerField()
    withdrawn = serializers.BooleanField()


class NewEntriesSerializer(Expecting):
    people = serializers.ListField(child=serializers.UUIDField(), max_length=commands.MOST_ENTRIES)


class EnteredSerializer(Appended):
    entries = serializers.ListField(child=serializers.UUIDField())


class DrawSerializer(Expecting):
    number = serializers.IntegerField(help_text="The round to draw, which must be the next.")
    seed = serializers.CharField(max_length=commands.LONGEST_SEED)


class DrawnSerializer(Appended):
    matches = serializers.ListField(child=serializers.UUIDField())


class TableSerializer(Shape):
    table = serializers.IntegerField(source="match.table")
    match = serializers.UUIDField(source="match.stream")
    entries = EntrySerializer(many=True)
    totals = serializers.ListField(child=serializers.IntegerField(), source="match.totals")
    confirmed = serializers.BooleanField(source="match.confirmed")


class RoundSerializer(Shape):
    number = serializers.IntegerField()
    seed = serializers.CharField()
    repeats = serializers.IntegerField()
    tables = TableSerializer(many=True)
    byes = EntrySerializer(many=True)


class StandingSerializer(Shape):
    entry = EntrySerializer()
    rank = serializers.IntegerField(source="row.rank")
    match_points = serializers.CharField(
        source="row.match_points", help_text="Exact: a whole number, or a fraction such as 7/3."
    )
    hand_points = serializers.IntegerField(source="row.hand_points")
    best_match = serializers.IntegerField(source="row.best_match")
    first_places = serializers.IntegerField(source="row.first_places")
    matches = serializers.IntegerField(source="row.matches")
    byes = serializers.IntegerField(source="row.byes")


class LeaderboardSerializer(Shape):
    unconfirmed = serializers.IntegerField(help_text="Matches that count but are not confirmed.")
    rows = StandingSerializer(many=True)


class FinishedSerializer(Appended):
    fingerprint = serializers.CharField()

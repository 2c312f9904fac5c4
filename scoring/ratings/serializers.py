from rest_framework import serializers

from frame.api import PlainSerializer
from gameplay.review.serializers import AccuracySerializer
from scoring.ratings.ladder import LONGEST_GRADE, MOST_GRADES


class PersonNameSerializer(PlainSerializer):
    id = serializers.UUIDField()
    name = serializers.CharField()


class SkillSerializer(PlainSerializer):
    rating = serializers.IntegerField(source="skill.rating")
    provisional = serializers.BooleanField(source="skill.provisional")
    rated_matches = serializers.IntegerField(source="skill.matches")
    grade = serializers.CharField(allow_blank=True)


class RatedMemberSerializer(SkillSerializer):
    rank = serializers.IntegerField(allow_null=True, help_text="Null while provisional.")
    person = PersonNameSerializer(source="member.person")
    last_played = serializers.DateTimeField()


class FollowingResults(PlainSerializer):
    behind = serializers.BooleanField(help_text="The ratings job has results still to take in.")


class RatingListSerializer(FollowingResults):
    players = RatedMemberSerializer(many=True)


class GradeSerializer(PlainSerializer):
    name = serializers.CharField(max_length=LONGEST_GRADE)
    least = serializers.IntegerField(help_text="The least rating.")


class LadderSerializer(PlainSerializer):
    grades = serializers.ListField(child=GradeSerializer(), max_length=MOST_GRADES)


class RatingPointSerializer(PlainSerializer):
    played_at = serializers.DateTimeField()
    rating = serializers.IntegerField()


class PlacesSerializer(PlainSerializer):
    table_size = serializers.IntegerField()
    counts = serializers.ListField(child=serializers.IntegerField(), help_text="By place.")


class TournamentFinishSerializer(PlainSerializer):
    tournament = serializers.UUIDField()
    title = serializers.CharField()
    rank = serializers.IntegerField()
    players = serializers.IntegerField()


class RivalSerializer(PlainSerializer):
    person = PersonNameSerializer()
    matches = serializers.IntegerField()
    ahead = serializers.IntegerField()
    level = serializers.IntegerField()
    behind = serializers.IntegerField()


class RateSerializer(PlainSerializer):
    count = serializers.IntegerField()
    out_of = serializers.IntegerField(help_text="The hands that were recorded fully enough.")


class HandFiguresSerializer(PlainSerializer):
    hands = serializers.IntegerField()
    points_only = serializers.IntegerField()
    wins = RateSerializer()
    self_drawn = RateSerializer()
    given_away = RateSerializer()
    fouls = serializers.DictField(child=serializers.IntegerField(), help_text="Those penalised.")
    patterns = serializers.DictField(child=serializers.IntegerField())


class BestHandSerializer(PlainSerializer):
    match = serializers.UUIDField(allow_null=True, help_text="Null outside the club.")
    played_at = serializers.DateTimeField()
    number = serializers.IntegerField(source="hand.number")
    points = serializers.IntegerField(source="hand.points")
    patterns = serializers.ListField(child=serializers.CharField(), source="hand.patterns")


class CareerSerializer(SkillSerializer):
    person = PersonNameSerializer()
    game = serializers.CharField(source="game.id")
    games = serializers.ListField(child=serializers.CharField(), source="game_ids")
    online = serializers.BooleanField(help_text="Whether these are the figures of online play.")
    history = RatingPointSerializer(many=True)
    places = PlacesSerializer(many=True)
    finishes = TournamentFinishSerializer(source="tournament_ranks", many=True)
    rivals = RivalSerializer(many=True)
    figures = HandFiguresSerializer()
    best_hands = BestHandSerializer(many=True)
    accuracy = AccuracySerializer(allow_null=True, help_text="Null outside the club.")


class OutingSerializer(PlainSerializer):
    match = serializers.UUIDField(allow_null=True, help_text="Null outside the club.")
    played_at = serializers.DateTimeField(source="result.played_at")
    table_size = serializers.IntegerField(source="result.table_size")
    place = serializers.IntegerField(source="result.place")
    total = serializers.IntegerField(source="result.total")
    present = serializers.BooleanField(source="result.present", help_text="False for a forfeit.")
    rated = serializers.BooleanField(source="result.rated")
    rating = serializers.IntegerField(source="result.skill.rating")
    change = serializers.IntegerField(source="result.change")
    others = PersonNameSerializer(many=True)


class OutingsSerializer(PlainSerializer):
    page = serializers.IntegerField()
    pages = serializers.IntegerField()
    matches = OutingSerializer(many=True)

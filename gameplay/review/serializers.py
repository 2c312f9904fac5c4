from django.utils.translation import gettext
from rest_framework import serializers

from frame.api import PlainSerializer
from gameplay.bots.levels import LEVELS
from gameplay.review.accuracy import Weakness


class PositionSerializer(PlainSerializer):
    game = serializers.CharField()
    options = serializers.DictField(required=False)
    players = serializers.IntegerField(help_text="The number of seats.")
    seat = serializers.IntegerField()
    events = serializers.ListField(
        child=serializers.DictField(), help_text="One deal and its moves, as the seat saw them."
    )
    level = serializers.ChoiceField(list(LEVELS), default="strong")
    seed = serializers.CharField(required=False)


class AdvisedChoiceSerializer(PlainSerializer):
    move = serializers.DictField(allow_null=True, help_text="Null is passing.")
    points = serializers.FloatField(allow_null=True)
    win = serializers.FloatField(allow_null=True)
    reason = serializers.CharField(required=False)


class AdviceSerializer(PlainSerializer):
    choices = AdvisedChoiceSerializer(many=True, help_text="The best first.")


class DecisionSerializer(PlainSerializer):
    line = serializers.IntegerField(help_text="In a match's hand, the move, from 1.")
    seat = serializers.IntegerField()
    played = serializers.DictField(allow_null=True)
    best = serializers.DictField(allow_null=True)
    loss = serializers.FloatField(allow_null=True)


class HandDecisionsSerializer(PlainSerializer):
    decisions = DecisionSerializer(many=True)


class ReviewSerializer(PlainSerializer):
    hands = HandDecisionsSerializer(many=True)


class MistakeExampleSerializer(PlainSerializer):
    match = serializers.UUIDField()
    hand = serializers.IntegerField()
    move = serializers.IntegerField(help_text="The last before the decision.")
    loss = serializers.FloatField()


class WeaknessSerializer(PlainSerializer):
    kind = serializers.CharField()
    name = serializers.SerializerMethodField()
    times = serializers.IntegerField()
    loss = serializers.FloatField(help_text="In expected points, added up.")
    examples = MistakeExampleSerializer(many=True)

    def get_name(self, weakness: Weakness) -> str:
        return weakness.name.say(gettext)


class AccuracySerializer(PlainSerializer):
    hands = serializers.IntegerField()
    decisions = serializers.IntegerField()
    sound = serializers.IntegerField(help_text="The best choice, or within its error.")
    percent = serializers.IntegerField()
    weaknesses = WeaknessSerializer(many=True, help_text="The most frequent first.")

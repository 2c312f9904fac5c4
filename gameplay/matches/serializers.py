"""The shapes of the API's matches, moves and games."""

from rest_framework import serializers

from clubs.access.routes import Appended, Expecting, WithReason
from frame.api import Id, PlainSerializer
from gameplay.rules.verdicts import OUTCOMES
from ledger.notes import LONGEST_REASON


def integers() -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField())


class FoulSerializer(PlainSerializer):
    move = serializers.IntegerField(help_text="Counted from 1 within the hand.")
    seat = serializers.IntegerField()
    code = serializers.CharField()
    penalised = serializers.BooleanField()
    dismissed = serializers.BooleanField(default=False)


class ListedFoulSerializer(FoulSerializer):
    match = serializers.UUIDField(source="match.stream")
    hand = serializers.UUIDField()
    hand_number = serializers.IntegerField()
    name = serializers.CharField()


class VerdictSerializer(PlainSerializer):
    outcome = serializers.ChoiceField(list(OUTCOMES))
    winner = serializers.IntegerField(allow_null=True)
    deltas = integers()
    fouls = FoulSerializer(many=True)
    score = serializers.DictField(allow_null=True, help_text="As `paiju score` gives it.")


class HandSerializer(VerdictSerializer):
    id = serializers.UUIDField()


class PlayerSerializer(PlainSerializer):
    person = serializers.UUIDField()
    name = serializers.CharField()


class MatchSerializer(PlainSerializer):
    id = serializers.UUIDField()
    seq = serializers.IntegerField(allow_null=True, help_text="For referees only.")
    tournament = serializers.UUIDField(allow_null=True)
    round = serializers.IntegerField(allow_null=True)
    table = serializers.IntegerField(allow_null=True)
    played_at = serializers.DateTimeField()
    game = serializers.CharField()
    options = serializers.DictField()
    players = PlayerSerializer(many=True)
    planned_hands = serializers.IntegerField()
    totals = integers()
    confirmed = serializers.BooleanField()
    hands = HandSerializer(many=True)


class UndoSerializer(Expecting):
    hand = Id(required=False, help_text="By default the last hand.")
    reason = serializers.CharField(max_length=LONGEST_REASON, default="", allow_blank=True)


class MoveSerializer(UndoSerializer):
    event = serializers.DictField(help_text="One event, as a line of a match record has it.")


class CorrectionSerializer(WithReason):
    deltas = integers()
    winner = serializers.IntegerField(default=None, allow_null=True)


class MovedSerializer(Appended):
    hand = serializers.UUIDField()
    move = serializers.IntegerField()
    verdict = VerdictSerializer()


class UploadedSerializer(Appended):
    hands = serializers.IntegerField()
    events = serializers.IntegerField()
    skipped = serializers.IntegerField(help_text="Events at its start that the match already had.")
    notes = serializers.IntegerField(help_text="The notes that its comments added.")


class LegalMovesSerializer(Appended):
    moves = serializers.ListField(child=serializers.DictField())

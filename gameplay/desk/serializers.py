"""The shapes of the desk's part of the API."""

from functools import cached_property
from uuid import UUID

from django.utils.translation import gettext
from rest_framework import serializers

from clubs.access.routes import Appended, Expecting, WithReason
from frame.api import Id, PlainSerializer
from frame.phrases import Phrase
from gameplay.appeals.commands import LONGEST_APPEAL
from gameplay.desk.fouls import RULINGS
from gameplay.desk.queue import Queue, WaitingResult
from gameplay.matches.commands import MOST_HANDS
from gameplay.matches.serializers import ListedFoulSerializer
from ledger.models import Stream
from ledger.notes import LONGEST_REASON


class PhraseField(serializers.CharField):
    """In the reader's language, with the `names` of the context for its seats."""

    def to_representation(self, value: Phrase | str) -> str:
        if isinstance(value, Phrase):
            return value.say(gettext, self.context.get("names", ()))
        return value


class AtTable(PlainSerializer):
    match = serializers.UUIDField(source="match.stream")
    round = serializers.IntegerField(source="match.round", allow_null=True)
    table = serializers.IntegerField(source="match.table", allow_null=True)


class WaitingCallSerializer(AtTable):
    time = serializers.DateTimeField()
    hand_number = serializers.IntegerField(allow_null=True)
    move = serializers.IntegerField(allow_null=True)


class AppealSerializer(AtTable):
    number = serializers.IntegerField()
    time = serializers.DateTimeField()
    hand = serializers.UUIDField()
    hand_number = serializers.IntegerField(allow_null=True, help_text="Null once it is void.")
    name = serializers.CharField()
    text = serializers.CharField()
    upheld = serializers.BooleanField(allow_null=True, help_text="Null until it is ruled on.")
    reason = serializers.CharField()
    awaits_correction = serializers.BooleanField(help_text="Upheld, but its hand is unchanged.")


class WaitingRevealSerializer(AtTable):
    hand = serializers.UUIDField()
    hand_number = serializers.IntegerField()


class SeatScoreSerializer(PlainSerializer):
    name = serializers.CharField()
    total = serializers.IntegerField()
    signed = serializers.BooleanField()


class WaitingResultSerializer(AtTable):
    seq = serializers.SerializerMethodField(help_text="To confirm it with, as `expected`.")
    scores = SeatScoreSerializer(many=True)
    hold = PhraseField(allow_null=True, help_text="Why confirming all at once leaves it out.")
    may_confirm = serializers.BooleanField()

    def get_seq(self, result: WaitingResult) -> int:
        return self._lengths[result.match.stream]

    @cached_property
    def _lengths(self) -> dict[UUID, int]:
        queue: Queue = self.root.instance  # type: ignore[assignment]
        return Stream.lengths_of([each.match.stream for each in queue.results])


class QueueSerializer(PlainSerializer):
    calls = WaitingCallSerializer(many=True)
    fouls = ListedFoulSerializer(many=True)
    appeals = AppealSerializer(many=True)
    reveals = WaitingRevealSerializer(many=True)
    results = WaitingResultSerializer(many=True)


class HistoryEntrySerializer(PlainSerializer):
    seq = serializers.IntegerField()
    time = serializers.DateTimeField()
    author = PhraseField()
    told = PhraseField()
    reason = serializers.CharField()
    moves = serializers.ListField(child=PhraseField())
    before = serializers.ListField(child=serializers.IntegerField(), allow_null=True)
    after = serializers.ListField(child=serializers.IntegerField(), allow_null=True)


class RemarkSerializer(Expecting):
    reason = serializers.CharField(max_length=LONGEST_REASON, default="", allow_blank=True)


class FoulRulingSerializer(RemarkSerializer):
    ruling = serializers.ChoiceField(list(RULINGS), help_text="`restore` takes a dismissal back.")


class NewAppealSerializer(Expecting):
    hand = Id()
    seat = serializers.IntegerField()
    text = serializers.CharField(max_length=LONGEST_APPEAL)


class AppealFiledSerializer(Appended):
    appeal = serializers.IntegerField(help_text="Its `number`.")


class AppealRulingSerializer(WithReason):
    upheld = serializers.BooleanField()
    needs_correction = serializers.BooleanField(
        default=True, help_text="If upheld, it stays open until its hand is corrected."
    )


class RecordingAgainSerializer(WithReason):
    dealer = serializers.IntegerField()
    keep_cards = serializers.BooleanField(default=True)


class SwappedSeatsSerializer(WithReason):
    one = Id(help_text="A person at this table.")
    other = Id(help_text="Without `hands`, this person may be at another table of the round.")
    hands = serializers.ListField(
        child=Id(),
        default=list,
        max_length=MOST_HANDS,
        help_text="Only these hands' points change places. By default the seats do.",
    )

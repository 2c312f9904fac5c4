from collections.abc import Mapping
from typing import Any, NamedTuple
from uuid import UUID, uuid4

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.functional import cached_property

from gameplay.events import OPEN_OUTCOMES
from gameplay.rules.protocol import Rules
from gameplay.rules.registry import rules_for
from ledger.models import Derived


class Match(Derived):
    stream = models.UUIDField(primary_key=True)
    club = models.UUIDField(db_index=True)
    tournament = models.UUIDField(null=True, db_index=True)
    round = models.PositiveIntegerField(null=True)
    table = models.PositiveIntegerField(null=True)
    played_at = models.DateTimeField()
    game = models.CharField(max_length=32)
    options = models.JSONField()
    seats = models.JSONField()
    planned_hands = models.PositiveIntegerField()
    depth = models.CharField(max_length=16, blank=True, default="")
    # An `Online`, if the server deals.
    online = models.JSONField(null=True)
    totals = models.JSONField()
    # Hands that stand, and those among them that have a result.
    hands = models.PositiveIntegerField(default=0)
    scored_hands = models.PositiveIntegerField(default=0)
    # Its one hand holds the totals of a paper sheet.
    by_totals = models.BooleanField(default=False)
    confirmed = models.BooleanField(default=False)
    # From then on, a change is a correction.
    ever_confirmed = models.BooleanField(default=False)
    # Not stored: its stream's head at the moment when `match_of` read it.
    read_at = ""

    @cached_property
    def rules(self) -> Rules:
        return rules_for(self.game, self.options, len(self.seats))

    @property
    def has_its_hands(self) -> bool:
        return self.by_totals or 0 < self.planned_hands <= self.scored_hands

    @property
    def has_extra_hands(self) -> bool:
        return 0 < self.planned_hands < self.hands

    @property
    def people(self) -> list[UUID]:
        return [UUID(seat["person"]) for seat in self.seats]


class FoulKey(NamedTuple):
    """What tells one foul of a hand from the others."""

    move: int
    seat: int
    code: str


def foul_key(foul: Mapping[str, Any]) -> FoulKey:
    return FoulKey(foul["move"], foul["seat"], foul["code"])


class Hand(Derived):
    """A hand that stands, with its latest verdict. Its moves are read from the ledger."""

    id = models.UUIDField(primary_key=True)
    first_seq = models.PositiveIntegerField()
    outcome = models.CharField(max_length=16, default="unfinished")
    winner = models.PositiveSmallIntegerField(null=True)
    deltas = models.JSONField(default=list)
    # Each a `FoundFoul`, and `dismissed` once a referee has said so.
    fouls = models.JSONField(default=list)
    score = models.JSONField(null=True)
    # Not stored: a `Viewer` sets it on a hand that they may not open.
    is_redacted = False

    class Meta:
        indexes = [models.Index(fields=["stream", "first_seq"])]

    @property
    def is_open(self) -> bool:
        return self.outcome in OPEN_OUTCOMES

    @property
    def standing_fouls(self) -> list[dict[str, Any]]:
        return [foul for foul in self.fouls if not foul.get("dismissed")]


class MoveNote(models.Model):
    """What somebody wrote about one move. It may name people, so it is a row and no event."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    club = models.UUIDField(db_index=True)
    match = models.UUIDField(db_index=True)
    hand = models.UUIDField(db_index=True)
    # Its move, from 1, and a digest of the hand up to there. It shows only where both hold.
    move = models.PositiveSmallIntegerField()
    position = models.CharField(max_length=32)
    # That move, to tell what the note was about once a correction has taken it away.
    event = models.JSONField()
    text = models.TextField()
    written = models.DateTimeField(default=timezone.now)
    # The account that wrote it, and the member whose that was. An uploaded note has neither.
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+"
    )
    person = models.UUIDField(null=True)
    # A digest of the comment that it came from, which outlasts a change of its text.
    upload = models.CharField(max_length=32, blank=True)
    # For whoever may replay its hand.
    published = models.BooleanField(default=False)
    # Set when an organizer lets this wording out of the club, in any way. A shared link or a
    # collection lists the releases that it shows, so clearing it takes the note out of them all.
    release = models.UUIDField(null=True)


class HiddenGame(models.Model):
    """A game that the administrator has switched off. Without a row, a game is offered."""

    game = models.CharField(max_length=32, primary_key=True)

import uuid
from datetime import date, timedelta

import msgspec
from django.db import models
from django.utils import timezone

from clubs.models import LONGEST_TITLE, Person
from gameplay.rules.protocol import Game
from gameplay.rules.registry import game_named
from ledger.models import Derived
from tournaments.domain.regulations import Regulations


class Title(models.Model):
    """The words of a tournament. Its id is its stream's."""

    id = models.UUIDField(primary_key=True)
    text = models.CharField(max_length=LONGEST_TITLE)


class Unit(models.Model):
    """A club, town or workplace that players enter for, and their team."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    tournament = models.UUIDField(db_index=True)
    name = models.CharField(max_length=LONGEST_TITLE)


class SealedName(models.Model):
    """A person's or a unit's name at the last finish, and its digest's salt. Erasing deletes it."""

    pk = models.CompositePrimaryKey("tournament", "subject")
    tournament = models.UUIDField()
    subject = models.UUIDField(db_index=True)
    name = models.CharField(max_length=LONGEST_TITLE)
    salt = models.CharField(max_length=32)
    # As an imported archive says. A club of this site keeps its own merges.
    merged = models.BooleanField(default=False)


class PhoneSeen(models.Model):
    """When another device last reached a tournament's public page."""

    tournament = models.UUIDField(primary_key=True)
    time = models.DateTimeField()


class Boot(models.Model):
    """One run of a computer, from its start to its shutdown. Its times are in steady time."""

    id = models.TextField(primary_key=True)
    began = models.DateTimeField()
    noted = models.DateTimeField()
    # What the computer's own clock showed when it was noted.
    shown = models.DateTimeField()

    @property
    def lead(self) -> timedelta:
        return self.noted - self.shown


class Tournament(Derived):
    stream = models.UUIDField(primary_key=True)
    title = models.ForeignKey(Title, models.DO_NOTHING, db_constraint=False, related_name="+")
    club = models.UUIDField(db_index=True)
    created = models.DateTimeField()
    stored_regulations = models.JSONField()
    public = models.BooleanField()
    poster_address = models.CharField(max_length=64, blank=True)
    poster_made = models.DateTimeField(null=True)
    # Empty until the tournament is finished.
    fingerprint = models.CharField(max_length=64, blank=True)
    # The revision of the rules under which it was last finished.
    sealed_revision = models.PositiveSmallIntegerField(default=1)
    # Its rows stay, so that the names in them can still be erased.
    removed = models.BooleanField(default=False)
    # The event's dates, if the organizer has given them. One of a single day has no last day.
    first_day = models.DateField(null=True)
    last_day = models.DateField(null=True)
    # By round, the dates that the organizer has corrected.
    round_days = models.JSONField(default=dict)

    @property
    def day(self) -> date:
        return self.first_day or timezone.localdate(self.created)

    @property
    def regulations(self) -> Regulations:
        return msgspec.convert(self.stored_regulations, Regulations)

    @property
    def game(self) -> Game:
        return game_named(self.stored_regulations["game"])


class Applicant(Derived):
    pk = models.CompositePrimaryKey("stream", "person")
    person = models.ForeignKey(Person, models.DO_NOTHING, db_constraint=False, related_name="+")
    seq = models.PositiveIntegerField()
    unit = models.UUIDField(null=True)
    contact = models.UUIDField(null=True)
    # "waiting", "entered" or "declined".
    state = models.CharField(max_length=16, default="waiting")


class Entry(Derived):
    pk = models.CompositePrimaryKey("stream", "number")
    number = models.PositiveIntegerField()
    person = models.ForeignKey(Person, models.DO_NOTHING, db_constraint=False, related_name="+")
    unit = models.UUIDField(null=True)
    filler = models.BooleanField()
    stage = models.PositiveSmallIntegerField()
    fixed_table = models.PositiveIntegerField(null=True)
    checked_in = models.BooleanField(default=False)
    withdrawn = models.BooleanField(default=False)
    # The row stays, so that its number is not given again and its name can still be erased.
    removed = models.BooleanField(default=False)


class Substitute(Derived):
    pk = models.CompositePrimaryKey("stream", "seq")
    seq = models.PositiveIntegerField()
    entry = models.PositiveIntegerField()
    person = models.ForeignKey(Person, models.DO_NOTHING, db_constraint=False, related_name="+")
    first_round = models.PositiveIntegerField()
    last_round = models.PositiveIntegerField(null=True)


class Round(Derived):
    """A round that is published, or still a draft."""

    pk = models.CompositePrimaryKey("stream", "number")
    number = models.PositiveIntegerField()
    stage = models.PositiveSmallIntegerField()
    seed = models.TextField()
    # The events that drew it, and that last changed it.
    drawn_at = models.PositiveIntegerField()
    version = models.PositiveIntegerField()
    by_hand = models.BooleanField(default=False)
    seating = models.JSONField()
    layout = models.JSONField()
    published = models.BooleanField(default=False)
    # In the order of the seating's tables.
    matches = models.JSONField(default=list)
    due = models.JSONField(default=list)
    clock_seconds = models.IntegerField(null=True)
    clock_running_since = models.DateTimeField(null=True)
    # Minutes, by table number.
    extra_time = models.JSONField(default=dict)
    byes_given_up = models.JSONField(default=list)


class Cut(Derived):
    pk = models.CompositePrimaryKey("stream", "stage")
    stage = models.PositiveSmallIntegerField()
    eligible = models.JSONField()
    due = models.JSONField()
    qualifiers = models.JSONField()


class Penalty(Derived):
    pk = models.CompositePrimaryKey("stream", "seq")
    seq = models.PositiveIntegerField()
    entry = models.PositiveIntegerField()
    kind = models.CharField(max_length=16)
    stage = models.PositiveSmallIntegerField()
    round = models.PositiveIntegerField()
    hand_points = models.PositiveIntegerField()
    match_points = models.PositiveIntegerField()
    forfeit = models.BooleanField()
    minutes = models.PositiveIntegerField(null=True)
    reason = models.UUIDField(null=True)
    lifted = models.BooleanField(default=False)


class Ruling(Derived):
    """A decision on a cut or a penalty that needed a reason."""

    pk = models.CompositePrimaryKey("stream", "seq")
    seq = models.PositiveIntegerField()
    type = models.CharField(max_length=64)
    time = models.DateTimeField()
    reason = models.UUIDField()

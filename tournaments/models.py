import msgspec
from django.db import models

from clubs.models import LONGEST_TITLE, Person
from gameplay.rules.protocol import Game
from gameplay.rules.registry import game_named
from ledger.models import Derived
from tournaments.events import Regulations


class Title(models.Model):
    """The words of a tournament. Its id is its stream's."""

    id = models.UUIDField(primary_key=True)
    text = models.CharField(max_length=LONGEST_TITLE)


class Tournament(Derived):
    stream = models.UUIDField(primary_key=True)
    title = models.ForeignKey(Title, models.DO_NOTHING, db_constraint=False, related_name="+")
    club = models.UUIDField(db_index=True)
    created = models.DateTimeField()
    stored_regulations = models.JSONField()
    public = models.BooleanField()
    # Empty until the tournament is finished.
    fingerprint = models.CharField(max_length=64, blank=True)

    @property
    def regulations(self) -> Regulations:
        return msgspec.convert(self.stored_regulations, Regulations)

    @property
    def game(self) -> Game:
        return game_named(self.regulations.game)


class Entry(Derived):
    id = models.UUIDField(primary_key=True)
    person = models.ForeignKey(Person, models.DO_NOTHING, db_constraint=False, related_name="+")
    number = models.PositiveIntegerField()
    withdrawn = models.BooleanField(default=False)


class Round(Derived):
    pk = models.CompositePrimaryKey("stream", "number")
    number = models.PositiveIntegerField()
    seed = models.TextField()
    # A list of {"match", "entries"}.
    tables = models.JSONField()
    byes = models.JSONField()
    repeats = models.PositiveIntegerField()

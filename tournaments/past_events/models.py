"""Typed in, and not played here: so these are plain rows, and no rating rests on them."""

from django.db import models

from clubs.models import LONGEST_TITLE, Person
from gameplay.rules.protocol import Game
from gameplay.rules.registry import game_named


class PastEvent(models.Model):
    id = models.UUIDField(primary_key=True)
    club = models.UUIDField(db_index=True)
    title = models.CharField(max_length=LONGEST_TITLE)
    day = models.DateField()
    game = models.CharField(max_length=32)
    public = models.BooleanField(default=False)
    # Only its id is left, which a series may still hold.
    removed = models.BooleanField(default=False)

    @property
    def played(self) -> Game:
        return game_named(self.game)


class FinalPlace(models.Model):
    pk = models.CompositePrimaryKey("event", "number")
    event = models.ForeignKey(PastEvent, models.CASCADE, related_name="places")
    # Down the standings, from 1.
    number = models.PositiveIntegerField()
    rank = models.PositiveIntegerField()
    # A member or a guest. It may since have been merged into another.
    person = models.ForeignKey(Person, models.DO_NOTHING, db_constraint=False, related_name="+")
    unit = models.CharField(max_length=LONGEST_TITLE, blank=True)
    points = models.DecimalField(max_digits=12, decimal_places=4, null=True)

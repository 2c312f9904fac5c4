from django.db import models

from ledger.models import Derived
from scoring.ratings.method import Skill


class PendingUpdate(Derived):
    """Says that the club's ratings in this game are out of date from this match on."""

    club = models.UUIDField()
    game = models.CharField(max_length=32)
    played_at = models.DateTimeField()

    class Meta:
        db_table = "ratings_stale"
        indexes = [models.Index(fields=["club", "game", "played_at", "stream"])]


class PlayerResult(Derived):
    """One seat of a confirmed match, and its player's skill afterwards. The job writes it."""

    pk = models.CompositePrimaryKey("stream", "seat")
    seat = models.PositiveSmallIntegerField()
    club = models.UUIDField()
    game = models.CharField(max_length=32)
    played_at = models.DateTimeField()
    tournament = models.UUIDField(null=True)
    # After a merge, the id that stands for them.
    person = models.UUIDField()
    table_size = models.PositiveSmallIntegerField()
    place = models.PositiveSmallIntegerField()
    total = models.BigIntegerField()
    # False for a filler and at a friendly table: the skill is then carried over unchanged.
    rated = models.BooleanField()
    change = models.IntegerField()
    mu = models.FloatField()
    sigma = models.FloatField()
    matches = models.PositiveIntegerField()

    class Meta:
        db_table = "ratings_outing"
        indexes = [
            models.Index(fields=["club", "game", "played_at", "stream"]),
            models.Index(fields=["person", "club", "game", "played_at", "stream"]),
        ]

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma, self.matches)


class Ladder(models.Model):
    """A club's own grades 段位. A setting: no event rests on it. Without a row, the usual ones."""

    club = models.UUIDField(primary_key=True)
    # Pairs of a name and the least rating, highest first.
    grades = models.JSONField()

from fractions import Fraction

from django.db import models

from ledger.models import Derived
from scoring.official import SeatResult
from scoring.ratings.method import Skill

# Of a `sort_key`: two times to the microsecond, and an id.
_KEY_LENGTH = 72


class PendingResult(Derived):
    """Says that the official results of this stream, a match or a tournament, may have changed."""

    club = models.UUIDField(db_index=True)


class OfficialResult(Derived):
    """A confirmed match after every ruling, with its time of play. The ratings job writes it."""

    stream = models.UUIDField(primary_key=True)
    club = models.UUIDField()
    game = models.CharField(max_length=32)
    tournament = models.UUIDField(null=True, db_index=True)
    online = models.BooleanField(default=False)
    played_at = models.DateTimeField()
    # Puts matches in order of play, and those with one time in order of entry.
    sort_key = models.CharField(max_length=_KEY_LENGTH)
    # For each seat, those fields of its `PlayerResult` that rest on no other match.
    seats = models.JSONField()

    class Meta:
        indexes = [models.Index(fields=["club", "game", "sort_key"])]


class PendingUpdate(Derived):
    """Says that the club's ratings in this game are out of date from this `sort_key` on."""

    club = models.UUIDField()
    game = models.CharField(max_length=32)
    sort_key = models.CharField(max_length=_KEY_LENGTH, blank=True)

    class Meta:
        db_table = "ratings_stale"
        indexes = [models.Index(fields=["club", "game", "sort_key"])]


class PlayerResult(Derived):
    """One seat of an official result, and its player's skill afterwards. The job writes it."""

    pk = models.CompositePrimaryKey("stream", "seat")
    seat = models.PositiveSmallIntegerField()
    club = models.UUIDField()
    game = models.CharField(max_length=32)
    played_at = models.DateTimeField()
    sort_key = models.CharField(max_length=_KEY_LENGTH)
    tournament = models.UUIDField(null=True)
    # The skill is then their online one, which is kept apart from the one at real tables.
    online = models.BooleanField(default=False)
    # After a merge, the id that stands for them.
    person = models.UUIDField()
    table_size = models.PositiveSmallIntegerField()
    place = models.PositiveSmallIntegerField()
    total = models.BigIntegerField()
    # On the usual scale, and exact, such as 7/3.
    match_points = models.CharField(max_length=32)
    present = models.BooleanField()
    filler = models.BooleanField()
    # Where it is false, the skill is carried over unchanged.
    rated = models.BooleanField()
    change = models.IntegerField()
    mu = models.FloatField()
    sigma = models.FloatField()
    matches = models.PositiveIntegerField()

    class Meta:
        db_table = "ratings_outing"
        indexes = [
            models.Index(fields=["club", "game", "sort_key"]),
            models.Index(fields=["person", "club", "game", "sort_key"]),
        ]

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma, self.matches)

    @property
    def official(self) -> SeatResult:
        return SeatResult(self.total, self.place, Fraction(self.match_points), self.present)


class Ladder(models.Model):
    """A club's own grades 段位. A setting: no event rests on it. Without a row, the usual ones."""

    club = models.UUIDField(primary_key=True)
    # Pairs of a name and the least rating, highest first.
    grades = models.JSONField()

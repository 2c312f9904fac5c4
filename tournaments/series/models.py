from django.db import models

from clubs.models import LONGEST_TITLE


class Series(models.Model):
    """Which tournaments to add up, and how. A setting: no event or derived row rests on it."""

    id = models.UUIDField(primary_key=True)
    club = models.UUIDField(db_index=True)
    name = models.CharField(max_length=LONGEST_TITLE)
    tournaments = models.JSONField()
    adds_up = models.CharField(max_length=16)
    # By place, best first. Empty: as many points as players for the first, and one less each place.
    place_points = models.JSONField()
    # How many of a player's results count. None counts them all.
    best = models.PositiveSmallIntegerField(null=True)

from django.db import models

from scoring.leaderboards.models import Leaderboard


class Series(Leaderboard):
    """Chosen tournaments of one club, added up."""

    tournaments = models.JSONField()
    adds_up = models.CharField(max_length=16)
    # By place, best first. Empty: as many points as players for the first, and one less each place.
    place_points = models.JSONField()
    # How many of a player's results count. None counts them all.
    best = models.PositiveSmallIntegerField(null=True)
    # Which player each id is, where an erasure took away the name that joined their results.
    erased_guests = models.JSONField(default=dict)

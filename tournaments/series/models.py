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
    # Once a guest is erased no name joins their results, so each of their ids is given the first.
    erased_guests = models.JSONField(default=dict)

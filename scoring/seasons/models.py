from django.db import models

from clubs.models import LONGEST_TITLE


class Season(models.Model):
    """Which matches to add up, and how. A setting: no event or derived row rests on it."""

    id = models.UUIDField(primary_key=True)
    club = models.UUIDField(db_index=True)
    name = models.CharField(max_length=LONGEST_TITLE)
    game = models.CharField(max_length=32)
    # Both count, by the installation's clock.
    first_day = models.DateField()
    last_day = models.DateField()
    least_matches = models.PositiveIntegerField()
    ranked_by = models.CharField(max_length=16)
    with_tournaments = models.BooleanField()

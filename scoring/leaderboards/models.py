from django.db import models

from clubs.models import LONGEST_TITLE


class Leaderboard(models.Model):
    """Which results to add up, and how. A setting: no event or derived row rests on it."""

    id = models.UUIDField(primary_key=True)
    club = models.UUIDField(db_index=True)
    name = models.CharField(max_length=LONGEST_TITLE)

    class Meta:
        abstract = True

from django.db import models


class PracticeTable(models.Model):
    """One browser's table at one game. It names nobody, and no backup holds it."""

    # Digests: of the browser's key with the game, and of its network address.
    id = models.CharField(primary_key=True, max_length=64)
    address = models.CharField(max_length=64)
    # A `table.Table`, as JSON.
    state = models.TextField()
    version = models.PositiveIntegerField(default=0)
    played = models.DateTimeField(db_index=True)


class PracticeOff(models.Model):
    """Its one row is there while the administrator has practice switched off."""

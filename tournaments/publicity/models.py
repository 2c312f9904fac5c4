import uuid

from django.db import models
from django.utils import timezone

LONGEST_ANNOUNCEMENT = 300


class Announcement(models.Model):
    """A short message to all who may read a tournament, such as where lunch is."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    tournament = models.UUIDField(db_index=True)
    text = models.TextField()
    posted = models.DateTimeField(default=timezone.now)


class Picture(models.Model):
    """As it was re-encoded. It is a row, so that every backup holds it."""

    pk = models.CompositePrimaryKey("tournament", "kind")
    tournament = models.UUIDField()
    # A key of `pictures.KINDS`.
    kind = models.CharField(max_length=16)
    content = models.BinaryField()
    media_type = models.CharField(max_length=16)
    width = models.PositiveSmallIntegerField()
    height = models.PositiveSmallIntegerField()
    digest = models.CharField(max_length=32)

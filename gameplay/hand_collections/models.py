import uuid

from django.db import models
from django.utils import timezone

LONGEST_INTRODUCTION = 2000


class Collection(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    club = models.UUIDField(db_index=True)
    title = models.TextField()
    introduction = models.TextField(blank=True)
    created = models.DateTimeField(default=timezone.now)
    published = models.BooleanField(default=False)


class CollectedHand(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="entries")
    hand = models.UUIDField()
    position = models.PositiveIntegerField()
    # It was in the collection when that was last published; and the `release` of each note then.
    published = models.BooleanField(default=False)
    releases = models.JSONField(default=list)

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["collection", "hand"], name="collected_once")
        ]

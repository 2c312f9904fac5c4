import uuid

from django.db import models
from django.urls import reverse
from django.utils import timezone

from gameplay.links.models import new_token


class SharedHand(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    # Kept as it is, so that the link can be sent again.
    token = models.CharField(max_length=32, unique=True, default=new_token)
    club = models.UUIDField(db_index=True)
    hand = models.UUIDField(db_index=True)
    with_names = models.BooleanField()
    # The `release` of each note that the organizer saw when sharing.
    releases = models.JSONField(default=list)
    created = models.DateTimeField(default=timezone.now)
    revoked = models.BooleanField(default=False)

    @property
    def path(self) -> str:
        return reverse("shared_hand", args=[self.token])

import uuid

from django.db import models
from django.urls import reverse
from django.utils import timezone

from gameplay.links.models import new_token


class OnlineTable(models.Model):
    """It holds secrets and unsettled answers, so it is in no ledger and no archive."""

    match = models.UUIDField(primary_key=True)
    club = models.UUIDField(db_index=True)
    # A `TableState`, as JSON.
    state = models.TextField()
    # When the server must next look at it, in seconds since 1970. None while it is paused or over.
    due = models.FloatField(null=True, db_index=True)


class SeatLink(models.Model):
    """One device's right to one person's seats. It is a link until a device has opened it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    # Kept as it is, so that a link that has not been opened can be sent again.
    token = models.CharField(max_length=32, unique=True, default=new_token)
    club = models.UUIDField(db_index=True)
    # A tournament, or the match of a table among friends.
    valid_for = models.UUIDField(db_index=True)
    person = models.UUIDField(db_index=True)
    # A digest of the device's key.
    device = models.CharField(max_length=64, blank=True, db_index=True)
    # The player made it, for a further device. No official is ever shown it.
    is_own = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)
    revoked = models.BooleanField(default=False)
    # When its device was last at a table.
    seen = models.DateTimeField(null=True)

    @property
    def path(self) -> str:
        return reverse("seat_link", args=[self.token])

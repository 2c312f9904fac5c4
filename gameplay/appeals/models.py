from django.db import models

from ledger.models import Derived


class OpenCall(Derived):
    """A table that is waiting for a referee."""

    stream = models.UUIDField(primary_key=True)
    time = models.DateTimeField()
    hand = models.UUIDField(null=True)
    move = models.PositiveIntegerField()


class Appeal(Derived):
    pk = models.CompositePrimaryKey("stream", "seq")
    seq = models.PositiveIntegerField()
    time = models.DateTimeField()
    hand = models.UUIDField()
    # Whoever had the seat then, since seats can be corrected later.
    person = models.UUIDField()
    text = models.UUIDField()
    # None until it is ruled on.
    upheld = models.BooleanField(null=True)
    reason = models.UUIDField(null=True)
    awaits_correction = models.BooleanField(default=False)

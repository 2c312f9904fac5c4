from django.db import models

from ledger.models import Derived


class Signature(Derived):
    """The last time that a seat confirmed the sheet."""

    pk = models.CompositePrimaryKey("stream", "seat")
    seat = models.PositiveSmallIntegerField()
    person = models.UUIDField()
    totals = models.JSONField()

from django.db import models


class Particulars(models.Model):
    """What the documents say beyond the ledger. Lists have one item a line."""

    tournament = models.UUIDField(primary_key=True)
    organizers = models.TextField(blank=True)
    first_day = models.DateField(null=True)
    last_day = models.DateField(null=True)
    place = models.TextField(blank=True)
    referees = models.TextField(blank=True)
    schedule = models.TextField(blank=True)
    notices = models.TextField(blank=True)
    # Null until the organizer has set any, so that the usual ones follow the reader's language.
    prizes = models.JSONField(null=True)

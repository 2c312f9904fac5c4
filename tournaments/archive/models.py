from django.db import models


class ImportedStream(models.Model):
    """A stream that came from an archive, and the tournament that it came with."""

    stream = models.UUIDField(primary_key=True)
    tournament = models.UUIDField(db_index=True)


class Import(models.Model):
    tournament = models.UUIDField(primary_key=True)
    time = models.DateTimeField(auto_now_add=True)
    # Its events stay in the ledger for good, but the administrator can hide it and its names.
    shown = models.BooleanField(default=True)
    # Until the administrator publishes it, nobody else sees it.
    public = models.BooleanField(default=False)

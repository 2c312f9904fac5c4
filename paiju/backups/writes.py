"""Noticing that anything was written to the database, by any process."""

import hashlib

from django.apps import apps
from django.db import connection

from gameplay.review.models import Review
from ledger.models import Derived, Job, Receipt, StoredEvent
from paiju.backups.tables import DatabaseTable

# These change only with a stream's head or another row, or can be worked out again.
_NO_REASON_TO_BACK_UP = (StoredEvent, Receipt, Derived, Job, Review)


def write_marker() -> object:
    """A value that differs after every commit that wrote. On SQLite, keep the connection open."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            # Only a transaction that writes gets a number.
            cursor.execute("SELECT pg_current_snapshot()::text")
            return cursor.fetchone()
        # It counts the commits of other connections.
        cursor.execute("PRAGMA data_version")
        own = connection.connection
        return id(own), own.total_changes, cursor.fetchone()


def contents_marker() -> str:
    """A value that differs once there is something new to keep, which practice is not.

    It reads every plain row, so ask the `write_marker` first.
    """
    digest = hashlib.sha256()
    for model in apps.get_models(include_auto_created=True):
        if not issubclass(model, _NO_REASON_TO_BACK_UP):
            for row in DatabaseTable(model).rows("default"):
                digest.update(ascii((model._meta.label, row)).encode())
    return digest.hexdigest()

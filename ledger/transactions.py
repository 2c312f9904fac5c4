"""A transaction that may be committed together with others."""

from typing import Any

from django.db import connections, transaction


def atomic_sharing_commit() -> transaction.Atomic:
    """As `transaction.atomic`. On SQLite, those that wait together are synced to the disk at once.

    It is for short work that can't break a foreign key: those are checked only at the commit,
    which would then fail for all. PostgreSQL shares its syncs by itself.
    """
    connection: Any = connections["default"]
    connection.shares_commit = not connection.in_atomic_block
    return transaction.atomic()

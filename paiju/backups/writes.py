"""Noticing that anything was written to the database, by any process."""

from django.db import connection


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

"""Several queries that see the database as it was at one moment, and hold up no writer."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection


@contextmanager
def consistent_read() -> Iterator[None]:
    """Not `atomic()`, which takes SQLite's write lock. In a command, its own locks do the job."""
    if connection.in_atomic_block:
        yield
        return
    connection.close_if_health_check_failed()
    connection.ensure_connection()
    own, is_sqlite = connection.connection, connection.vendor == "sqlite"
    with connection.wrap_database_errors:
        own.execute("BEGIN" if is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
    try:
        yield
    finally:
        with connection.wrap_database_errors:
            own.commit()

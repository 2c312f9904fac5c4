"""Of several servers that start together on PostgreSQL, one migrates and the others wait."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.db import connection


@contextmanager
def one_at_a_time() -> Iterator[None]:
    if connection.vendor != "postgresql":
        yield
        return
    import psycopg

    connection.ensure_connection()
    # A connection of its own, outside the pool: the lock ends when it closes.
    with closing(psycopg.connect(**connection.get_connection_params(), autocommit=True)) as own:
        # The ledger's locks take one number, and PostgreSQL keeps these apart from them.
        own.execute("SELECT pg_advisory_lock(1, 1)")
        yield

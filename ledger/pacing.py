"""Transactions of long work, which leave SQLite's one write lock to the tables most of the time."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

# The pause after a transaction, in times its own length.
_PAUSE = 2
_RECENT_SECONDS = 1

_version: object = None
_others_wrote_at = -math.inf


@contextmanager
def paced_transaction() -> Iterator[None]:
    """As `transaction.atomic`, with a pause afterwards while others are writing too."""
    with transaction.atomic():
        start = time.monotonic()
        yield
    if connection.vendor == "sqlite" and not connection.in_atomic_block and _others_write():
        time.sleep(min(_PAUSE * (time.monotonic() - start), _RECENT_SECONDS))


def _others_write() -> bool:
    global _version, _others_wrote_at
    with connection.cursor() as cursor:
        # It counts the commits of other connections.
        version = cursor.execute("PRAGMA data_version").fetchone()
    if version != _version:
        _version, _others_wrote_at = version, time.monotonic()
    return time.monotonic() - _others_wrote_at < _RECENT_SECONDS

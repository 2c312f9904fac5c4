"""Lets only one of the threads that record run at a time, until it waits for the queue or the disk.

Python runs one thread at a time anyway, but SQLite gives that up at every call. Among six busy
threads, the one that holds the write lock then waits after each statement, and all wait for it.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

# After this the others run beside it, so a slow request delays them once and can't block them.
_PATIENCE_SECONDS = 0.1

_running = threading.Lock()


class _Thread(threading.local):
    is_running = False


_thread = _Thread()


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """On PostgreSQL it does nothing, since there a thread waits at every statement."""
    is_wanted = connection.vendor == "sqlite"
    _thread.is_running = is_wanted and _running.acquire(timeout=_PATIENCE_SECONDS)
    try:
        yield
    finally:
        _stop()


@contextmanager
def letting_others_run() -> Iterator[None]:
    was_running = _stop()
    try:
        yield
    finally:
        _thread.is_running = was_running and _running.acquire(timeout=_PATIENCE_SECONDS)


def _stop() -> bool:
    was_running, _thread.is_running = _thread.is_running, False
    if was_running:
        _running.release()
    return was_running

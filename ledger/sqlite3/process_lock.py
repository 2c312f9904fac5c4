"""The lock that keeps the writers of different processes apart. It ends when its holder does."""

import time
from pathlib import Path
from typing import BinaryIO

from django.core.files import locks

_RETRY_SECONDS = 0.001


class ProcessLock:
    """Whoever waits for it holds a second file, so that its holder can't take it twice in a row."""

    def __init__(self, database: str) -> None:
        self._lock = Path(f"{database}-lock").open("ab", buffering=0)  # noqa: SIM115
        self._next = Path(f"{database}-next").open("ab", buffering=0)  # noqa: SIM115

    def acquire(self, deadline: float) -> bool:
        if not _lock(self._next, deadline):
            return False
        try:
            return _lock(self._lock, deadline)
        finally:
            locks.unlock(self._next)

    def release(self) -> None:
        locks.unlock(self._lock)

    def close(self) -> None:
        self._lock.close()
        self._next.close()

    # A thread that ends leaves its connection to the garbage collector.
    def __del__(self) -> None:
        for file in vars(self).values():
            file.close()


def _lock(file: BinaryIO, deadline: float) -> bool:
    """A lock that blocks could not time out."""
    while not locks.lock(file, locks.LOCK_EX | locks.LOCK_NB):
        if time.monotonic() > deadline:
            return False
        time.sleep(_RETRY_SECONDS)
    return True

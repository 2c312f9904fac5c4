"""Locks between the threads and processes that share a data folder. Each ends with its holder."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.files import locks


@contextmanager
def holding(path: Path, wait: bool = True) -> Iterator[bool]:
    """Gives whether it has the lock."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("ab") as file:
        is_held = locks.lock(file, locks.LOCK_EX if wait else locks.LOCK_EX | locks.LOCK_NB)
        try:
            yield is_held
        finally:
            if is_held:
                locks.unlock(file)

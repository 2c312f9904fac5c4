"""Locks between the processes that share a data folder. Each ends when its holder does."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from django.conf import settings
from django.core.files import locks

from paiju.backups.disks import explain_write_errors, remove_leftovers
from paiju.backups.folder import local_folder

_holding = threading.local()


def acquire(name: str, wait: bool = False) -> BinaryIO | None:
    """The lock, which lasts until it is closed. None if another has it."""
    with explain_write_errors(settings.DATA):
        file = Path(settings.DATA, f"{name}.lock").open("ab")  # noqa: SIM115
        if locks.lock(file, locks.LOCK_EX if wait else locks.LOCK_EX | locks.LOCK_NB):
            return file
    file.close()
    return None


@contextmanager
def backups_lock() -> Iterator[None]:
    """Held by whatever writes or restores backups. Take it before any lock of the database's."""
    if getattr(_holding, "backups", False):
        yield
        return
    file = acquire("backups", wait=True)
    _holding.backups = True
    try:
        # Nobody else is writing now, so whatever is half written was left by a killed process.
        remove_leftovers(settings.DATA)
        remove_leftovers(local_folder())
        yield
    finally:
        _holding.backups = False
        if file:
            locks.unlock(file)
            file.close()

"""Writing to disks that may be full, or pulled out."""

import errno
import os
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, mkstemp
from typing import IO

from django.conf import settings
from django.db import OperationalError

from frame.phrases import phrase, printable
from frame.refusals import Refused

_UNFINISHED = ".paiju-unfinished-"
_DAY = 24 * 60 * 60


@contextmanager
def atomic_write(path: Path) -> Iterator[IO[bytes]]:
    """The file gets its name only once all of it is on the disk. Only its owner may read it."""
    with explain_write_errors(path.parent):
        _remove_leftovers(path.parent)
        handle, draft = mkstemp(prefix=_UNFINISHED, dir=path.parent)
        try:
            with os.fdopen(handle, "wb") as file:
                yield file
            durable_move(Path(draft), path)
        finally:
            Path(draft).unlink(missing_ok=True)


def durable_move(source: Path, target: Path) -> None:
    with source.open("r+b") as file:
        os.fsync(file.fileno())
    source.replace(target)
    # The new name must reach the disk too. Windows can't open a folder, and needn't.
    with suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


@contextmanager
def scratch_file() -> Iterator[Path]:
    """In the data folder, which is private, and is on a disk that can hold a database."""
    with explain_write_errors(settings.DATA):
        _remove_leftovers(settings.DATA)
        with TemporaryDirectory(
            prefix=_UNFINISHED, dir=settings.DATA, ignore_cleanup_errors=True
        ) as folder:
            yield Path(folder, "scratch.sqlite3")


@contextmanager
def explain_write_errors(folder: Path) -> Iterator[None]:
    name = printable(str(folder))
    try:
        yield
    except (OperationalError, sqlite3.OperationalError) as error:
        if getattr(error.__cause__ or error, "sqlite_errorcode", 0) != sqlite3.SQLITE_FULL:
            raise
        raise full(folder) from None
    except FileNotFoundError:
        cause = phrase("The folder %(folder)s is not there. Is its USB stick in?", folder=name)
        raise Refused("no_folder", cause) from None
    except OSError as error:
        if error.errno == errno.ENOSPC:
            raise full(folder) from None
        cause = phrase(
            "Nothing can be written to %(folder)s: %(why)s.", folder=name, why=error.strerror
        )
        raise Refused("unwritable", cause) from None


def full(folder: Path) -> Refused:
    cause = phrase(
        "The disk that holds %(folder)s is full. Make room on it.", folder=printable(str(folder))
    )
    return Refused("disk_full", cause)


def _remove_leftovers(folder: Path) -> None:
    """Remove what a power cut left half written."""
    for left in folder.glob(f"{_UNFINISHED}*"):
        with suppress(OSError):
            if time.time() - left.stat().st_mtime < _DAY:
                continue
            if left.is_dir():
                shutil.rmtree(left)
            else:
                left.unlink()

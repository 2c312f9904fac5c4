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
def atomic_write(path: Path, private: bool = True) -> Iterator[IO[bytes]]:
    """The file gets its name only once all of it is on the disk."""
    with explain_write_errors(path.parent):
        # Any folder may be named, and another installation may be writing there.
        remove_leftovers(path.parent, _DAY)
        handle, draft = mkstemp(prefix=_UNFINISHED, dir=path.parent)
        try:
            with os.fdopen(handle, "wb") as file:
                yield file
            if not private:
                # A FAT stick has no permissions, and may refuse them.
                with suppress(OSError):
                    Path(draft).chmod(0o644)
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
    with (
        explain_write_errors(settings.DATA),
        TemporaryDirectory(
            prefix=_UNFINISHED, dir=settings.DATA, ignore_cleanup_errors=True
        ) as folder,
    ):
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
        raise missing(folder) from None
    except OSError as error:
        if error.errno == errno.ENOSPC:
            raise full(folder) from None
        cause = phrase(
            "Nothing can be written to %(folder)s: %(why)s.", folder=name, why=error.strerror
        )
        raise Refused("unwritable", cause) from None


def missing(folder: Path) -> Refused:
    name = printable(str(folder))
    cause = phrase("The folder %(folder)s is not there. Is its USB stick in?", folder=name)
    return Refused("no_folder", cause)


def full(folder: Path) -> Refused:
    cause = phrase(
        "The disk that holds %(folder)s is full. Make room on it.", folder=printable(str(folder))
    )
    return Refused("disk_full", cause)


def remove_leftovers(folder: Path, least_age: int = 0) -> None:
    """Remove what was left half written, at least that many seconds ago."""
    for left in folder.glob(f"{_UNFINISHED}*"):
        with suppress(OSError):
            if least_age and time.time() - left.stat().st_mtime < least_age:
                continue
            if left.is_dir():
                shutil.rmtree(left)
            else:
                left.unlink()

"""Recognising a full disk or an unreachable database among exceptions."""

import errno
import sqlite3

from django import db

from frame.phrases import phrase
from frame.refusals import Refused

DISK_FULL = phrase("The server's disk is full, or can't be written to.")

_NO_ROOM = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}
_SQLITE_DISK = {sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY}
_SQLITE_AWAY = {sqlite3.SQLITE_BUSY, sqlite3.SQLITE_CANTOPEN}
_POSTGRESQL_DISK = ("53100", "58030")
# The classes for a lost connection, a deadlock, a lack of resources and a shutdown.
_POSTGRESQL_AWAY = ("08", "40", "53", "57")


def outage_of(error: BaseException | None) -> Refused | None:
    """What to tell the user, if `error` means that the disk is full or the database away."""
    disk_full = Refused("disk_full", DISK_FULL)
    if isinstance(error, OSError):
        return disk_full if error.errno in _NO_ROOM else None
    if not isinstance(error, db.OperationalError):
        return None
    if isinstance(error.__cause__, sqlite3.Error):
        code = getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF
        is_full, is_away = code in _SQLITE_DISK, code in _SQLITE_AWAY
    else:
        # A server that did not answer gave no state.
        state = getattr(error.__cause__, "sqlstate", None) or "08"
        is_full, is_away = state in _POSTGRESQL_DISK, state.startswith(_POSTGRESQL_AWAY)
    if is_full:
        return disk_full
    return Refused("no_database", phrase("The database is not answering.")) if is_away else None

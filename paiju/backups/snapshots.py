"""Extra database connections for this thread: a snapshot of the live data, or a scratch file."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from django.contrib.contenttypes.models import ContentType
from django.db import connection, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper

from ledger.scratch import under_alias
from paiju.backups.disks import scratch_file

COPY = "copy"


@contextmanager
def snapshot() -> Iterator[None]:
    """Makes `COPY` the live database as it is at this moment, while play goes on."""
    if connection.vendor == "sqlite":
        # The log can't be emptied during a long read, so read a copy, which is quickly made.
        with scratch_file() as file:
            _copy_live_file(file)
            with use_sqlite_file(file, COPY):
                yield
        return
    with _opened_as(COPY, connection.copy()) as other, transaction.atomic(COPY):
        with other.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        yield


@contextmanager
def use_sqlite_file(file: Path, alias: str) -> Iterator[None]:
    """Under the alias "default", every model and migration uses it."""
    options = {"init_command": "PRAGMA synchronous=OFF"}
    config = {**connection.settings_dict, "NAME": str(file), "OPTIONS": options}
    try:
        with _opened_as(alias, DatabaseWrapper(config, alias)):
            yield
    finally:
        ContentType.objects.clear_cache()


@contextmanager
def _opened_as(alias: str, database: Any) -> Iterator[Any]:
    with closing(database), under_alias(alias, database):
        yield database


def _copy_live_file(target: Path) -> None:
    with (
        closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=30)) as live,
        closing(sqlite3.connect(target)) as copy,
    ):
        copy.executescript("PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF")
        live.backup(copy)

"""A large write on SQLite, with the lock held only for its SQL and not for its thinking.

The work is first run on a copy of the database, where each statement is noted with what it read.
Under the lock those statements are run again. If each reads what it read before, the work would
have done just the same there. If one doesn't, all is rolled back, and the work starts again.
"""

import re
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple, Self, TypeVar

from django.db import connection, transaction

from ledger.feed import topics
from ledger.pacing import paced_transaction
from ledger.scratch import ScratchDatabase, under_alias

T = TypeVar("T")

# After these the work runs under the lock, so that it ends however busy its rows are.
_TRIES = 2
_READS = re.compile(r"[\s(]*SELECT", re.IGNORECASE)
_NOT_NOTED = re.compile(r"\s*(BEGIN|PRAGMA)", re.IGNORECASE)
_ONE_ROW = re.compile(r"(?P<start>INSERT INTO [^?]* VALUES )(?P<row>\([?, ]+\))")
_ROWS_AT_ONCE = 200
# A cache of 32 MiB, and each statement's journal in memory: so every page is written only once.
_IN_MEMORY = {"cache_size": -32 * 1024, "temp_store": 2}


class Read(NamedTuple):
    sql: str
    values: Any
    rows: list[Any]


class Writes(NamedTuple):
    """One statement, run for each of `values` in turn."""

    sql: str
    values: list[Any]


class _Outdated(Exception):
    pass


def saves_time() -> bool:
    """PostgreSQL has no lock on the whole, and inside a transaction SQLite's is held already."""
    return connection.vendor == "sqlite" and not connection.in_atomic_block


class DryRuns:
    """Keeps its copy from one piece of work to the next, until that proves too old."""

    def __init__(self) -> None:
        self._copy: ScratchDatabase | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._drop_copy()

    def run(self, work: Callable[[], T]) -> T:
        """In one transaction. `work` may only write to the database, and may be called again.

        It must not use the number that the database gives to a new row.
        """
        for _ in range(_TRIES if saves_time() else 0):
            result, noted, on_commit = self._on_copy(work)
            try:
                _run_again(noted, on_commit)
            except _Outdated:
                self._drop_copy()
            else:
                return result
        with transaction.atomic():
            return work()

    def _on_copy(self, work: Callable[[], T]) -> tuple[T, list[Read | Writes], list[Any]]:
        self._copy = copy = self._copy or _copy_of_live()
        noted = copy.connection.noted = []
        with under_alias("default", copy), transaction.atomic():
            result = work()
            on_commit = [function for _, function, *_ in copy.run_on_commit]
            transaction.set_rollback(True)
        kept = [each for each in noted.copy() if not _reads_own_version(each, copy.connection)]
        return result, [part for each in kept for part in _in_fewer(each)], on_commit

    def _drop_copy(self) -> None:
        if self._copy:
            self._copy.close()
        self._copy = None


def _copy_of_live() -> ScratchDatabase:
    copy = ScratchDatabase(_NotingConnection)
    copy.ensure_connection()
    connection.ensure_connection()
    with connection.wrap_database_errors:
        connection.connection.backup(copy.connection)
    return copy


def _reads_own_version(noted: Read | Writes, undone: sqlite3.Connection) -> bool:
    """A version that the work itself moved is random. No cache had it, so the rows were read."""
    return (
        isinstance(noted, Read)
        and f" FROM {topics.TABLE} " in noted.sql
        and undone.execute(noted.sql, noted.values).fetchall() != noted.rows
    )


def _in_fewer(noted: Read | Writes) -> Iterator[Read | Writes]:
    """Rows go in twice as fast when one statement inserts many."""
    plain = _ONE_ROW.fullmatch(noted.sql)
    if isinstance(noted, Read) or not plain:
        yield noted
        return
    for start in range(0, len(noted.values), _ROWS_AT_ONCE):
        rows = noted.values[start : start + _ROWS_AT_ONCE]
        sql = plain["start"] + ", ".join([plain["row"]] * len(rows))
        yield Writes(sql, [[value for row in rows for value in row]])


def _run_again(noted: list[Read | Writes], on_commit: list[Any]) -> None:
    live = connection.connection
    before = {name: live.execute(f"PRAGMA {name}").fetchone()[0] for name in _IN_MEMORY}
    _set_pragmas(_IN_MEMORY)
    try:
        with paced_transaction(), connection.wrap_database_errors:
            _repeat(noted, connection.connection)
            for function in on_commit:
                transaction.on_commit(function)
    finally:
        _set_pragmas(before)


def _set_pragmas(values: dict[str, int]) -> None:
    for name, value in values.items():
        connection.connection.execute(f"PRAGMA {name}={value}")


def _repeat(noted: list[Read | Writes], live: sqlite3.Connection) -> None:
    for each in noted:
        if isinstance(each, Read):
            if live.execute(each.sql, each.values).fetchall() != each.rows:
                raise _Outdated
        elif len(each.values) == 1 or " RETURNING " in each.sql:
            for values in each.values:
                live.execute(each.sql, values).fetchall()
        else:
            live.executemany(each.sql, each.values)


class _NotingConnection(sqlite3.Connection):
    def __init__(self, *arguments: Any, **more: Any) -> None:
        super().__init__(*arguments, **more)
        self.noted: list[Read | Writes] = []

    def cursor(self, factory: Any = sqlite3.Cursor) -> Any:
        return super().cursor(_noting(factory))

    def execute(self, sql: str, values: Any = (), /) -> Any:
        return self.cursor().execute(sql, values)

    def executemany(self, sql: str, values: Iterable[Any], /) -> Any:
        return self.cursor().executemany(sql, values)

    def note_read(self, sql: str, values: Any) -> None:
        for earlier in reversed(self.noted):
            if isinstance(earlier, Writes):
                break
            if (earlier.sql, earlier.values) == (sql, values):
                return
        self.noted.append(Read(sql, values, super().cursor().execute(sql, values).fetchall()))

    def note_writes(self, sql: str, values: list[Any]) -> None:
        last = self.noted[-1] if self.noted else None
        if isinstance(last, Writes) and last.sql == sql:
            last.values.extend(values)
        elif values:
            self.noted.append(Writes(sql, values))


class _NotingCursor(sqlite3.Cursor):
    connection: _NotingConnection

    def execute(self, sql: str, values: Any = (), /) -> Self:
        super().execute(sql, values)
        if _READS.match(sql):
            self.connection.note_read(sql, values)
        elif not _NOT_NOTED.match(sql):
            self.connection.note_writes(sql, [values])
        return self

    def executemany(self, sql: str, values: Iterable[Any], /) -> Self:
        listed = list(values)
        super().executemany(sql, listed)
        self.connection.note_writes(sql, listed)
        return self


@cache
def _noting(factory: type[sqlite3.Cursor]) -> type[sqlite3.Cursor]:
    """Django's own cursor rewrites a statement first, and then passes it on to ours."""
    if factory is sqlite3.Cursor:
        return _NotingCursor
    return type(factory.__name__, (factory, _NotingCursor), {})

"""Every transaction, and every write outside one, waits for its turn in the file's queue.

Writers that have set `shares_commit` and wait together are committed together. The later ones
borrow the first one's connection, each within a savepoint, and none returns before the commit.
"""

import atexit
import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Self

from django.db.backends.sqlite3 import base

from ledger.sqlite3.one_at_a_time import letting_others_run
from ledger.sqlite3.process_lock import ProcessLock
from ledger.sqlite3.queue import SharedCommit, WriteQueue, failure

_ONLY_READS = re.compile(r"[\s(]*(SELECT|EXPLAIN|PRAGMA(?!.*wal_checkpoint))", re.IGNORECASE)
_SECONDS_AT_EXIT = 2

_queues: dict[str, WriteQueue] = {}


class DatabaseWrapper(base.DatabaseWrapper):
    # For the next transaction. See `ledger.transactions.atomic_sharing_commit`.
    shares_commit = False

    _may_share = False
    _process_lock: ProcessLock | None = None
    _transaction: SharedCommit | None = None
    # While it works on another writer's connection.
    _own_connection: sqlite3.Connection | None = None

    @property
    def queue(self) -> WriteQueue:
        name = str(self.settings_dict["NAME"])
        return _queues[name] if name in _queues else _queues.setdefault(name, WriteQueue())

    def create_cursor(self, name: Any = None) -> Any:
        if self._transaction or self.is_in_memory_db():
            return super().create_cursor(name)
        cursor = self.connection.cursor(factory=_QueuedCursor)
        cursor.database = self
        return cursor

    @contextmanager
    def turn(self) -> Iterator[None]:
        if self._transaction:
            yield
            return
        self._enter_queue(shares_commit=False)
        try:
            yield
        finally:
            self.queue.leave()

    def _enter_queue(self, shares_commit: bool) -> SharedCommit | None:
        if self._process_lock is None:
            self._process_lock = ProcessLock(self.settings_dict["NAME"])
        timeout = self.settings_dict["OPTIONS"]["timeout"]
        return self.queue.enter(self._process_lock, timeout, shares_commit)

    def _start_transaction_under_autocommit(self) -> None:
        with self.wrap_database_errors:
            if self.is_in_memory_db():
                self.connection.execute("BEGIN")
                return
            self._may_share, self.shares_commit = self.shares_commit, False
            shared = self._enter_queue(self._may_share)
            if shared:
                self._own_connection, self.connection = self.connection, shared.connection
            self._transaction = shared or SharedCommit(self.connection)
            try:
                # The default mode would fail at once if another program were writing.
                self.connection.execute("SAVEPOINT writer" if shared else "BEGIN IMMEDIATE")
            except BaseException:
                self._end(keep=False)
                raise

    def _commit(self) -> None:
        with self.wrap_database_errors:
            if self._transaction:
                self._end(keep=True)
            elif self.connection:
                self.connection.commit()

    def _rollback(self) -> None:
        with self.wrap_database_errors:
            if self._transaction:
                self._end(keep=False)
            elif self.connection:
                self.connection.rollback()

    def _close(self) -> None:
        if self._transaction:
            self._end(keep=False)
        if self._process_lock:
            self._process_lock.close()
            self._process_lock = None
        super()._close()  # type: ignore[misc]

    def _end(self, keep: bool) -> None:
        """Returns once the transaction is on the disk, or undone."""
        shared, own = self._transaction, self._own_connection
        assert shared
        self._transaction = self._own_connection = None
        self.connection = own or self.connection
        if own:
            _release_savepoint(shared, keep)
        # What the writers before it wrote is committed even if this one failed.
        commits = (keep or own is not None) and shared.error is None
        may_share = commits and self._may_share and shared.connection.in_transaction
        if may_share and self.queue.pass_on(shared):
            with letting_others_run():
                shared.ended.wait()
        else:
            with letting_others_run():
                try:
                    _finish(shared, commits)
                finally:
                    self.queue.leave()
                    shared.ended.set()
        if keep and shared.error:
            raise shared.error


class _QueuedCursor(base.SQLiteCursorWrapper):
    database: DatabaseWrapper
    _returned: Iterator[Any] | None = None

    def execute(self, query: str, params: Any = None) -> Self:
        return self._run(super().execute, query, params)

    def executemany(self, query: str, param_list: Any) -> Self:
        return self._run(super().executemany, query, param_list)

    def fetchone(self) -> Any:
        return next(self._returned, None) if self._returned else super().fetchone()

    def fetchall(self) -> list[Any]:
        return list(self._returned) if self._returned else super().fetchall()

    def _run(self, run: Callable[[str, Any], object], query: str, values: Any) -> Self:
        self._returned = None
        if _ONLY_READS.match(query):
            run(query, values)
            return self
        with self.database.turn():
            run(query, values)
            # A statement with RETURNING commits only when its last row is read.
            self._returned = iter(super().fetchall())
        return self


def _release_savepoint(shared: SharedCommit, keep: bool) -> None:
    try:
        if not shared.connection.in_transaction:
            raise _rolled_back()
        if not keep:
            shared.connection.execute("ROLLBACK TO writer")
        shared.connection.execute("RELEASE writer")
    except sqlite3.Error as error:
        shared.error = error


def _finish(shared: SharedCommit, commits: bool) -> None:
    is_committed = False
    try:
        if commits and shared.connection.in_transaction:
            shared.connection.commit()
            is_committed = True
    except sqlite3.Error as error:
        shared.error = error
    finally:
        if not is_committed:
            shared.error = shared.error or _rolled_back()
            shared.connection.rollback()


def _rolled_back() -> sqlite3.Error:
    """SQLite ends a transaction by itself when the disk fails or is full."""
    return failure(sqlite3.SQLITE_IOERR, "SQLITE_IOERR", "the transaction was rolled back")


@atexit.register
def _empty_logs() -> None:
    """So that the database of a stopped Paiju is whole in its one file, for whoever copies it."""
    for name, queue in list(_queues.items()):
        if not Path(f"{name}-wal").exists():
            continue
        address = f"{Path(name).absolute().as_uri()}?mode=rw"
        with suppress(OSError, sqlite3.Error), closing(ProcessLock(name)) as lock:
            queue.enter(lock, _SECONDS_AT_EXIT)
            try:
                with closing(sqlite3.connect(address, timeout=0.1, uri=True)) as database:
                    database.execute("PRAGMA checkpoint_fullfsync=ON")
                    database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                queue.leave()

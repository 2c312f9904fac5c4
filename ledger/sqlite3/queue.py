"""The writers of one SQLite file take turns, in the order in which they came.

SQLite's own waiting sleeps and tries again, so under load a late writer can pass an early one.
"""

import sqlite3
import threading
import time
from collections import deque
from dataclasses import dataclass, field

from ledger.sqlite3.one_at_a_time import letting_others_run
from ledger.sqlite3.process_lock import ProcessLock


@dataclass
class SharedCommit:
    """An open transaction, on the connection of the first of the writers who wait for its end."""

    connection: sqlite3.Connection
    ended: threading.Event = field(default_factory=threading.Event)
    error: sqlite3.Error | None = None


@dataclass(eq=False)
class _Writer:
    shares_commit: bool
    has_turn: threading.Event = field(default_factory=threading.Event)
    joins: SharedCommit | None = None


class WriteQueue:
    """Whoever has the turn also holds a `ProcessLock`, which keeps other processes' writers out.

    SQLite's own lock would not do: it lets a checkpoint run beside a commit, and before 3.51.3
    that can lose the commit. A checkpoint is part of a commit, and so of a turn.
    """

    def __init__(self) -> None:
        self._mutex = threading.Lock()
        self._waiting: deque[_Writer] = deque()
        self._is_taken = False
        self._locked: ProcessLock | None = None

    def __len__(self) -> int:
        return len(self._waiting)

    def enter(
        self, lock: ProcessLock, timeout: float, shares_commit: bool = False
    ) -> SharedCommit | None:
        """Wait for the turn. It may come with the open transaction of the writers before."""
        deadline = time.monotonic() + timeout
        with self._mutex:
            writer = _Writer(shares_commit) if self._is_taken else None
            if writer:
                self._waiting.append(writer)
            self._is_taken = True
        if writer and (shared := self._wait(writer, timeout)):
            return shared
        try:
            if not lock.acquire(deadline):
                raise _busy()
        except BaseException:
            self.leave()
            raise
        self._locked = lock
        return None

    def pass_on(self, shared: SharedCommit) -> bool:
        """Give the turn and the open transaction to the next writer, if that one can share it."""
        with self._mutex:
            if not (self._waiting and self._waiting[0].shares_commit):
                return False
            writer = self._waiting.popleft()
            writer.joins = shared
            writer.has_turn.set()
            return True

    def leave(self) -> None:
        locked, self._locked = self._locked, None
        try:
            if locked:
                locked.release()
        finally:
            with self._mutex:
                if self._waiting:
                    self._waiting.popleft().has_turn.set()
                else:
                    self._is_taken = False

    def _wait(self, writer: _Writer, timeout: float) -> SharedCommit | None:
        try:
            with letting_others_run():
                writer.has_turn.wait(timeout)
        except BaseException:
            # Ctrl+C, which reaches only a command's own thread: it shares with nobody.
            if not self._give_up(writer):
                self.leave()
            raise
        if self._give_up(writer):
            raise _busy()
        return writer.joins

    def _give_up(self, writer: _Writer) -> bool:
        """False if its turn has come."""
        with self._mutex:
            if writer.has_turn.is_set():
                return False
            self._waiting.remove(writer)
            return True


def failure(code: int, name: str, message: str) -> sqlite3.OperationalError:
    """As SQLite would raise it."""
    error = sqlite3.OperationalError(message)
    error.sqlite_errorcode, error.sqlite_errorname = code, name
    return error


def _busy() -> sqlite3.OperationalError:
    return failure(sqlite3.SQLITE_BUSY, "SQLITE_BUSY", "database is locked")

"""The threads that run Django. Each kind of request has its own, so none can take another's."""

import asyncio
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from queue import SimpleQueue
from typing import Any, TypeVar

from ledger.sqlite3.one_at_a_time import one_at_a_time
from paiju.server.priorities import Kind

T = TypeVar("T")

# Once a move has waited so long for a thread, spectators wait for the moves.
_MOVES_BEHIND_SECONDS = 0.05
_SPECTATORS_BEHIND_SECONDS = 1
SPECTATOR_WAIT_SECONDS = 5
DOWNLOAD_WAIT_SECONDS = 60


class Overloaded(Exception):
    """The request's turn did not come in time, and nothing of it was done."""


@dataclass(eq=False, slots=True)
class _Queued:
    work: Callable[[], Any]
    afterwards: Callable[[Any], None]
    outcome: asyncio.Future[Any]
    since: float


class Pool:
    """With `longest_wait`, it gives way to the pool `after` which it comes, and turns work away."""

    def __init__(
        self,
        name: str,
        size: int,
        after: "Pool | None" = None,
        longest_wait: float = 0,
        around: Callable[[], AbstractContextManager[None]] = nullcontext,
    ) -> None:
        self._around = around
        self._after, self._longest_wait, self._size = after, longest_wait, size
        self._queue: deque[_Queued] = deque()
        self._wake: SimpleQueue[bool] = SimpleQueue()
        self._name, self._threads = name, 0
        self._busy: set[int] = set()

    async def run(self, work: Callable[[], T], afterwards: Callable[[T], None]) -> T:
        """The result is given as soon as it is there, and its thread goes on to `afterwards`."""
        loop = asyncio.get_running_loop()
        outcome: asyncio.Future[T] = loop.create_future()
        queued = _Queued(work, afterwards, outcome, time.monotonic())
        self._queue.append(queued)
        self._wake.put(True)
        if self._threads < min(len(self._queue) + len(self._busy), self._size):
            threading.Thread(target=self._work, name=self._name, daemon=True).start()
            self._threads += 1
        timer = self._longest_wait and loop.call_later(self._longest_wait, self._turn_away, queued)
        try:
            return await outcome
        finally:
            if timer:
                timer.cancel()

    def close(self) -> None:
        self._queue.clear()
        for _ in range(self._threads):
            self._wake.put(False)

    def _is_behind(self, seconds: float) -> bool:
        try:
            return time.monotonic() - self._queue[0].since > seconds
        except IndexError:
            return False

    def _turn_away(self, queued: _Queued) -> None:
        # Unless a thread has taken it.
        with suppress(ValueError):
            self._queue.remove(queued)
            _settle(queued.outcome, None, Overloaded())

    def _work(self) -> None:
        while self._wake.get():
            while self._after and self._after._is_behind(_MOVES_BEHIND_SECONDS):
                time.sleep(0.01)
            self._busy.add(threading.get_ident())
            self._run_next()
            self._busy.discard(threading.get_ident())

    def _run_next(self) -> None:
        # With the newest first, pages are quick again as soon as the crowd is gone.
        newest_first = self._longest_wait and self._is_behind(_SPECTATORS_BEHIND_SECONDS)
        try:
            queued = self._queue.pop() if newest_first else self._queue.popleft()
        except IndexError:
            return
        result = error = None
        try:
            with self._around():
                result = queued.work()
        except Exception as raised:
            error = raised
        # Unless the server has stopped meanwhile.
        with suppress(RuntimeError):
            queued.outcome.get_loop().call_soon_threadsafe(_settle, queued.outcome, result, error)
        if result is not None:
            queued.afterwards(result)


def _settle(outcome: asyncio.Future[Any], result: object, error: Exception | None) -> None:
    if outcome.done():
        return
    if error:
        outcome.set_exception(error)
    else:
        outcome.set_result(result)


def start_pools() -> dict[Kind, Pool]:
    """Python runs one thread at a time. Recording has most, since its threads wait for the disk."""
    recording = Pool("recording", 6, around=one_at_a_time)
    return {
        Kind.RECORDING: recording,
        Kind.OFFICIAL: Pool("officials", 3),
        Kind.SPECTATOR: Pool("spectators", 2, recording, SPECTATOR_WAIT_SECONDS),
        Kind.HEAVY_OFFICIAL: Pool("officials' files", 1),
        Kind.HEAVY_SPECTATOR: Pool("spectators' files", 1, recording, DOWNLOAD_WAIT_SECONDS),
        Kind.WAITING_OFFICIAL: Pool("officials waiting", 8),
        Kind.WAITING_SPECTATOR: Pool("spectators waiting", 24, recording, DOWNLOAD_WAIT_SECONDS),
    }

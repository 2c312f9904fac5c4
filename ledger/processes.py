"""Calling a function in a child process, so that its thinking holds up no thread of this one.

A child reads its calls from a pipe, and ends when that pipe closes. So none outlives its parent,
however the parent ends.
"""

import atexit
import os
import pickle
import queue
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import IO, Any, TypeVar

import django
import psutil
from django import db
from django.conf import settings

from frame.jsonlines import MIB
from frame.refusals import Refused

T = TypeVar("T")

# Not the lowest: while a child has the database's write lock, the tables wait for it.
_NICENESS = 5
# A child that has grown beyond this is ended after its call, which gives the memory back.
_LARGEST_KEPT = 140 * MIB
# Ctrl+C reaches every process of the terminal, and is the parent's to act on.
_PROGRAM = f"""
import signal, sys
signal.signal(signal.SIGINT, signal.SIG_IGN)
sys.path[:] = sys.argv[2:]
from {__name__} import answer_calls
answer_calls(int(sys.argv[1]))
"""

_children: set["Child"] = set()


class ChildEnded(Exception):
    """The child was killed, or ran out of memory, before it answered."""


class Child:
    """It takes one call at a time. The function, its arguments and its result are pickled."""

    def __init__(self, is_upkeep: bool) -> None:
        flags = 0
        if sys.platform == "win32":
            flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS if is_upkeep else 0
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _PROGRAM, str(_NICENESS * is_upkeep), *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            creationflags=flags,
        )
        _children.add(self)

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    @property
    def memory(self) -> int:
        try:
            # On Windows a virtual environment's python.exe only starts the real one.
            own = psutil.Process(self._process.pid)
            started = own.children() if sys.platform == "win32" else []
            return sum(each.memory_info().rss for each in (own, *started))
        except psutil.NoSuchProcess:
            return 0

    def call(self, function: Callable[..., T], *arguments: Any) -> T:
        calls, answers = self._process.stdin, self._process.stdout
        assert calls
        assert answers
        asked = pickle.dumps((function, arguments))
        try:
            pickle.dump(asked, calls)
            calls.flush()
            del asked
            result: T
            result, error = pickle.load(answers)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            self.stop()
            raise ChildEnded(f"the process ended with status {self._process.returncode}") from None
        if error:
            raise Refused(*error) if isinstance(error, tuple) else error
        return result

    def stop(self) -> None:
        _children.discard(self)
        for pipe in filter(None, (self._process.stdin, self._process.stdout)):
            with suppress(OSError):
                pipe.close()
        self.kill()

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()


class Pool:
    """A child for each call that is under way. One stays afterwards, as starting takes a second.

    With `patience`, a call waits so many seconds for a child that is busy before it starts another.
    `extra_memory` is for work whose child is larger than most from its start.
    """

    def __init__(self, is_upkeep: bool, patience: float = 0, extra_memory: int = 0) -> None:
        self._is_upkeep, self._patience, self._extra_memory = is_upkeep, patience, extra_memory
        self._idle: queue.Queue[Child] = queue.Queue(maxsize=1)
        self._first_turn = threading.Lock()

    def call(self, function: Callable[..., T], *arguments: Any) -> T:
        if not settings.CHILD_PROCESSES:
            return function(*arguments)
        with ExitStack() as afterwards:
            if self._first_turn.acquire(timeout=self._patience):
                afterwards.callback(self._first_turn.release)
            child = self._take()
            try:
                return child.call(function, *arguments)
            finally:
                self._give_back(child)

    def prepare(self) -> None:
        """Have a child starting, for a call that is soon to come. It doesn't wait."""
        if settings.CHILD_PROCESSES and self._first_turn.acquire(blocking=False):
            try:
                self._give_back(self._take())
            finally:
                self._first_turn.release()

    def _take(self) -> Child:
        with suppress(queue.Empty):
            if (child := self._idle.get_nowait()).is_alive:
                return child
            child.stop()
        return Child(self._is_upkeep)

    def _give_back(self, child: Child) -> None:
        with suppress(queue.Full):
            if child.is_alive and child.memory < _LARGEST_KEPT + self._extra_memory:
                return self._idle.put_nowait(child)
        return child.stop()


# For what somebody is waiting for.
FOREGROUND = Pool(is_upkeep=False)
# The upkeep jobs and the automatic backups mostly make do with one child between them.
BACKGROUND = Pool(is_upkeep=True, patience=10)


def answer_calls(niceness: int) -> None:
    """The child's side."""
    if sys.platform != "win32":
        os.nice(niceness)
    calls, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # Nothing else may use the pipes. On Windows, loading a library would hang on a read of stdin.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    asked: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_read_calls, args=[calls, asked], daemon=True).start()
    django.setup()
    settings.CHILD_PROCESSES = False
    while True:
        answer = _outcome_of(*pickle.loads(asked.get()))
        try:
            pickle.dump(answer, answers)
            answers.flush()
        except OSError:
            os._exit(0)


def _read_calls(calls: IO[bytes], asked: "queue.SimpleQueue[bytes]") -> None:
    try:
        while True:
            asked.put(pickle.load(calls))
    finally:
        os._exit(0)


def _outcome_of(function: Callable[..., Any], arguments: tuple[Any, ...]) -> tuple[Any, Any]:
    try:
        return function(*arguments), None
    except Refused as refusal:
        return None, (refusal.code, refusal.cause, refusal.line)
    except Exception as error:
        error.add_note(traceback.format_exc())
        return None, error
    finally:
        db.close_old_connections()


@atexit.register
def _kill_children() -> None:
    """So that the data folder is free as soon as this process has ended."""
    for child in list(_children):
        child.kill()

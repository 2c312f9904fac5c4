"""Reads that several feeds share, such as those of one table's seats.

A watcher reads the versions first, so whatever it reads later in that look is new enough for all.
"""

import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")


class _Thread(threading.local):
    # None outside a look.
    read: dict[Hashable, Any] | None = None


_thread = _Thread()


def once_a_look(function: Callable[[K], T]) -> Callable[[K], T]:
    """What it gives is shared: never change it. On any other thread it is called every time."""

    def shared(key: K) -> T:
        if (read := _thread.read) is None:
            return function(key)
        if (function, key) not in read:
            read[function, key] = function(key)
        found: T = read[function, key]
        return found

    return shared


@contextmanager
def looking() -> Iterator[None]:
    _thread.read = {}
    try:
        yield
    finally:
        _thread.read = None


def read_again() -> None:
    _thread.read = {}

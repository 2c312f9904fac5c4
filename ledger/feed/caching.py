"""Making a thing once for each version, however many threads ask for it at the same moment."""

import itertools
import threading
from collections.abc import Callable, Hashable
from typing import Any, Generic, NamedTuple, TypeVar
from weakref import WeakSet, WeakValueDictionary

from cachetools import LRUCache
from django.db import connection

T = TypeVar("T")

_order = itertools.count()
_caches: "WeakSet[Cache[Any]]" = WeakSet()


class _Entry(NamedTuple, Generic[T]):
    value: T
    version: object
    # Among the arrivals of those who ask, when its making began.
    begun: int


class _Turn:
    def __init__(self) -> None:
        self.lock = threading.Lock()


class Cache(Generic[T]):
    """The latest version of each key, in this process. What it gives is shared: never change it."""

    def __init__(self, capacity: int, size: Callable[[T], int] = lambda value: 1) -> None:
        self._entries: LRUCache[Hashable, _Entry[T]] = LRUCache(capacity, lambda e: size(e.value))
        self._turns: WeakValueDictionary[Hashable, _Turn] = WeakValueDictionary()
        self._lock = threading.Lock()
        _caches.add(self)

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()

    def get(self, key: Hashable, version: Callable[[], object], make: Callable[[], T]) -> T:
        """Nothing older than what was committed before the call."""
        arrived, wanted = next(_order), version()
        with self._lock:
            if (entry := self._entries.get(key)) and entry.version == wanted:
                return entry.value
            turn = self._turns.setdefault(key, _Turn())
        if connection.in_atomic_block:
            # It holds locks, so it waits for nobody, and only its own version may get what it saw.
            return self._keep(key, _Entry(make(), wanted, -1))
        with turn.lock:
            with self._lock:
                entry = self._entries.get(key)
            if entry and (entry.version == wanted or entry.begun > arrived):
                return entry.value
            # The version is read first, so that what is made is never older than it says.
            begun, wanted = next(_order), version()
            return self._keep(key, _Entry(make(), wanted, begun))

    def _keep(self, key: Hashable, entry: _Entry[T]) -> T:
        with self._lock:
            if self._entries.getsizeof(entry) <= self._entries.maxsize:
                self._entries[key] = entry
        return entry.value


def clear_caches() -> None:
    for cache in list(_caches):
        cache.clear()

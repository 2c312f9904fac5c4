"""Long work in short transactions, so that the tables' moves get their turns in between."""

import time
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TypeVar

T = TypeVar("T")

BATCH_SECONDS = 0.01


def in_batches(items: Iterable[T], seconds: float = BATCH_SECONDS) -> Iterator[Iterator[T]]:
    """Each batch gives items until it has been worked on for `seconds`, and at least one."""
    rest = iter(items)
    for first in rest:
        yield _for_a_time(chain([first], rest), seconds)


def _for_a_time(items: Iterator[T], seconds: float) -> Iterator[T]:
    end = time.perf_counter() + seconds
    for item in items:
        yield item
        if time.perf_counter() >= end:
            return

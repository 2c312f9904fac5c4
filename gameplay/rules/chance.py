"""Seeded chance that gives the same answers on every Python version."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from itertools import accumulate
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Chance:
    """Built on `random()` alone: Python promises to keep that sequence, but not `shuffle`."""

    def __init__(self, seed: str) -> None:
        self._next = Random(seed.encode(errors="replace")).random

    def below(self, limit: int) -> int:
        return int(self._next() * limit)

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def weighted(self, weights: Sequence[float]) -> int:
        """A place among `weights`, each as likely as it is heavy."""
        totals = list(accumulate(weights))
        return bisect(totals, self._next() * totals[-1])

    def shuffled(self, items: Iterable[T]) -> list[T]:
        pack = list(items)
        for last in range(len(pack) - 1, 0, -1):
            other = self.below(last + 1)
            pack[last], pack[other] = pack[other], pack[last]
        return pack

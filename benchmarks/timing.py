"""Timing work, and comparing two sizes of it."""

from collections.abc import Callable, Sequence
from statistics import median
from time import process_time


def timed(work: Callable[[], object], clock: Callable[[], float] = process_time) -> float:
    """By default in this process's own CPU, which a busy machine disturbs least."""
    start = clock()
    work()
    return clock() - start


def print_ratio(what: str, sizes: Sequence[int], runs: Sequence[Sequence[float]]) -> None:
    """Each run is the seconds at the smaller size, and at the larger."""
    ratio, time = median(large / small for small, large in runs), median(run[1] for run in runs)
    print(
        f"{what}: {sizes[1]:,} take {ratio:.1f} times as long as {sizes[0]} ({time * 1000:.0f} ms)"
    )

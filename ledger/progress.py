"""Reporting the progress of work that has several parts."""

from collections.abc import Callable


def quietly(done: int, total: int) -> None:
    pass


def part_of(whole: Callable[[int, int], None], start: int, end: int) -> Callable[[int, int], None]:
    """A progress that takes `whole` from `start` to `end` percent."""
    return lambda done, total: whole(10 * start + 10 * (end - start) * done // max(total, 1), 1000)

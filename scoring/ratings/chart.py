"""Where the line and the labels of a rating's chart go."""

from collections.abc import Sequence
from datetime import datetime
from math import ceil
from typing import NamedTuple

from scoring.ratings.method import START

WIDTH, HEIGHT = 440, 220
_LEFT, _RIGHT, _TOP, _BOTTOM = 52, WIDTH - 10, 12, HEIGHT - 32
_MOST_LEVELS = 4
_LEAST_STEP = 25


class Point(NamedTuple):
    played_at: datetime
    rating: int


class Chart(NamedTuple):
    line: list[tuple[int, int]]
    # The height of each ruled line, and its rating.
    levels: list[tuple[int, int]]
    first: Point
    last: Point
    lowest: Point
    highest: Point
    box: str = f"0 0 {WIDTH} {HEIGHT}"
    left: int = _LEFT
    right: int = _RIGHT
    foot: int = HEIGHT - 6


def chart_of(history: Sequence[Point]) -> Chart:
    """From the starting rating, one even step for each match: an evening's are minutes apart."""
    ratings = [START, *(point.rating for point in history)]
    step = _LEAST_STEP
    while step * _MOST_LEVELS < max(ratings) - min(ratings):
        step *= 2
    low = min(ratings) // step * step
    high = max(ceil(max(ratings) / step) * step, low + step)

    def height(rating: int) -> int:
        return round(_BOTTOM - (rating - low) * (_BOTTOM - _TOP) / (high - low))

    # Where several matches fall on one column, the last of them is drawn.
    columns = {
        round(_LEFT + at * (_RIGHT - _LEFT) / len(history)): height(rating)
        for at, rating in enumerate(ratings)
    }
    return Chart(
        line=list(columns.items()),
        levels=[(height(rating), rating) for rating in range(low, high + 1, step)],
        first=history[0],
        last=history[-1],
        lowest=min(history, key=lambda point: point.rating),
        highest=max(history, key=lambda point: point.rating),
    )

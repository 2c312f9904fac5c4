"""Where tiles lie when they are laid end to end, winding back and forth across the table."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

# The tiles that lie level in a row. One more stands upright, and turns the corner.
_LEVEL = 7
_RIGHT, _DOWN, _LEFT = -90, 0, 90


class Laid(NamedTuple):
    tile: str
    # Its centre.
    x: float
    y: float
    # Clockwise from upright, in degrees.
    angle: int


def wind(chain: Sequence[tuple[str, bool]], width: int, length: int) -> Iterator[Laid]:
    across = span(width, length)
    for place, (tile, foot_first) in enumerate(chain):
        row, step = divmod(place, _LEVEL + 1)
        leftwards = row % 2
        if step < _LEVEL:
            x, y, heading = (step + 0.5) * length, width / 2, _LEFT if leftwards else _RIGHT
        else:
            x, y, heading = across - width / 2, length / 2, _DOWN
        angle = heading + 180 * foot_first
        yield Laid(tile, across - x if leftwards else x, row * length + y, angle)


def span(width: int, length: int) -> int:
    return _LEVEL * length + width

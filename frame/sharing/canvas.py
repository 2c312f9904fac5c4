"""A picture as a list of paths, texts and images, which frame/sharing.js paints in order."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from frame.line_breaks import lines_of, width_of

WIDTH = 1080
MIDDLE = WIDTH // 2

PAPER, SHEET, INK, FADED, RULE = "#f6f0e1", "#fffcf4", "#211c16", "#5d5344", "#d9cdb2"
VERMILION, JADE, GOLD, BRASS = "#b3261a", "#1f5c48", "#f3d692", "#b98a3a"

LEADING = 1.25
_SMALLEST = 19


class Type(NamedTuple):
    """`size` is the largest. A text that needs more room than it has is set smaller."""

    size: float
    colour: str = INK
    face: Literal["plain", "bold", "serif"] = "plain"
    align: Literal["left", "center", "right"] = "center"


class Picture(NamedTuple):
    # For a screen reader, and for the saved file.
    name: str
    width: int
    height: int
    shapes: list[dict[str, Any]]


class Canvas:
    """In pixels from the top left."""

    def __init__(self) -> None:
        self.shapes: list[dict[str, Any]] = []

    def path(self, outline: str, fill: str = "", stroke: str = "", line: float = 2) -> None:
        """`outline` is written as in SVG."""
        self.shapes.append({"path": outline, "fill": fill, "stroke": stroke, "line": line})

    def image(self, source: str, x: float, y: float, width: float, height: float) -> None:
        """It fills that box, and what is left over is cropped."""
        self.shapes.append({"image": source, "x": x, "y": y, "width": width, "height": height})

    def text(
        self, text: str, x: float, y: float, room: float, style: Type, height: float = 0
    ) -> None:
        """Centred on `y`, within `room` and `height`. Without `height`, on one line."""
        size, lines = fit(text, room, height or style.size * LEADING, style.size)
        for number, line in enumerate(lines):
            at = y + (number - (len(lines) - 1) / 2) * size * LEADING
            placed = {"text": line, "x": round(x), "y": round(at), "room": round(room)}
            self.shapes.append(style._asdict() | placed | {"size": round(size, 1)})


@lru_cache(4096)
def fit(text: str, room: float, height: float, size: float) -> tuple[float, Sequence[str]]:
    """The largest size and its lines. What is too long even in the smallest type is cut short."""
    if not (text := " ".join(text.split())):
        return size, []
    in_one_line = min(size, room / width_of(text))
    # A line that nearly fits looks better a little smaller than broken.
    if in_one_line >= size * 0.85:
        return in_one_line, [text]
    while True:
        lines, most = lines_of(text, room / size), max(int(height / size / LEADING), 1)
        if len(lines) <= most:
            return size, lines
        if size <= _SMALLEST:
            return size, [*lines[: most - 1], f"{lines[most - 1]}…"]
        size = max(size * 0.94, _SMALLEST)


def box(x: float, y: float, width: float, height: float, radius: float = 0) -> str:
    r, across, down = radius, width - 2 * radius, height - 2 * radius
    arc = f"a{r:g} {r:g} 0 0 1"
    return (
        f"M{x + r:g} {y:g}h{across:g}{arc} {r:g} {r:g}v{down:g}{arc} {-r:g} {r:g}"
        f"h{-across:g}{arc} {-r:g} {-r:g}v{-down:g}{arc} {r:g} {-r:g}z"
    )


def circle(x: float, y: float, radius: float) -> str:
    return box(x - radius, y - radius, 2 * radius, 2 * radius, radius)

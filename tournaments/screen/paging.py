"""Cutting long lists into pages that each fit the screen."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil
from typing import NamedTuple, TypeVar

from tournaments.domain.state import Entrant
from tournaments.ranking.standings import Standing
from tournaments.rounds.seating import SeatedTable

T = TypeVar("T")

# Any more can't be read from the back of a hall.
ROWS_A_COLUMN, COLUMNS = 12, 2
_TILES_ACROSS, _LINES_DOWN = 4, 16
_LARGE_TILES_ACROSS, _LARGE_LINES_DOWN = 3, 10


class Tile(NamedTuple):
    """A table, or some of the byes."""

    table: SeatedTable | None
    byes: Sequence[Entrant] = ()


class SeatingPage(NamedTuple):
    tiles: Sequence[Tile]
    across: int
    down: int
    is_large: bool


class StandingsLine(NamedTuple):
    stage: int
    # None for the line that names the stage.
    row: Standing | None


def in_parts(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def seating_pages(tables: Sequence[SeatedTable], byes: Sequence[Entrant]) -> list[SeatingPage]:
    seats = max((len(each.seats) for each in tables), default=_TILES_ACROSS)
    tiles = [*map(Tile, tables), *(Tile(None, part) for part in in_parts(byes, seats))]
    # A tile has a line for its heading.
    if large_down := _LARGE_LINES_DOWN // (seats + 1):
        across = max(ceil(len(tiles) / large_down), 2 if len(tiles) > 1 else 1)
        if across <= _LARGE_TILES_ACROSS:
            return [SeatingPage(tiles, across, ceil(len(tiles) / across), True)]
    down = max(_LINES_DOWN // (seats + 1), 1)
    parts = in_parts(tiles, _TILES_ACROSS * down)
    return [SeatingPage(part, _TILES_ACROSS, down, False) for part in parts]


def standings_columns(rows: Sequence[Standing]) -> list[list[StandingsLine]]:
    """Once there is a second stage, every column and every stage begins by naming it."""
    has_stages = any(row.stage for row in rows)
    columns: list[list[StandingsLine]] = []
    for stage, of_stage in groupby(rows, lambda row: row.stage):
        naming = [StandingsLine(stage, None)] if has_stages else []
        lines = naming
        for row in of_stage:
            if not columns or len(columns[-1]) + len(lines) >= ROWS_A_COLUMN:
                columns.append([])
                lines = naming
            columns[-1] += [*lines, StandingsLine(stage, row)]
            lines = []
    return columns

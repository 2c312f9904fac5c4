"""Where things go in the picture of a bracket. The template draws it."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from frame.phrases import Phrase, phrase
from tournaments.draws.brackets import Source
from tournaments.formats.bracket import BracketTable, StageBracket

BOX_WIDTH, COLUMN_GAP, ROW, HEADING = 220, 64, 32, 40
_NAME_WIDTH = 13
_COLUMNS_A_SECTION = 3


class Line(NamedTuple):
    y: int
    label: str | Phrase
    seed: int | None
    total: int | None
    goes_on: bool
    is_known: bool


class Frame(NamedTuple):
    x: int
    y: int
    height: int
    table: int | None
    lines: list[Line]


class BracketPicture(NamedTuple):
    width: int
    height: int
    headings: list[tuple[int, Phrase]]
    frames: list[Frame]
    paths: list[str]


def bracket_picture(bracket: StageBracket) -> BracketPicture:
    return _picture(bracket, range(_columns_shown(bracket)), 0, 1)


def bracket_sections(bracket: StageBracket, most_rows: int, start: int = 0) -> list[BracketPicture]:
    """From round `start` on, in pieces that each fit a sheet of paper or a screen."""
    columns, last = bracket.columns, _columns_shown(bracket)
    sections = []
    for first in range(min(start, max(last - _COLUMNS_A_SECTION, 0)), last, _COLUMNS_A_SECTION):
        shown = range(first, min(first + _COLUMNS_A_SECTION, last))
        rows = max(sum(len(box.sources) for box in columns[place]) for place in shown)
        parts = -(-rows // most_rows)
        sections += [_picture(bracket, shown, part, parts) for part in range(parts)]
    return sections


def _columns_shown(bracket: StageBracket) -> int:
    """One column past the last round shows who goes on to the next stage."""
    return min(bracket.layout.rounds + 1, len(bracket.columns))


def _picture(bracket: StageBracket, shown: range, part: int, parts: int) -> BracketPicture:
    state, layout, columns = bracket.state, bracket.layout, bracket.columns
    seed_of = {entry: seed for seed, entry in enumerate(bracket.seeds, 1)}
    placed: dict[tuple[int | None, int | None], Frame] = {}
    headings, paths = [], []
    for place in shown:
        x, floor = 2 + (place - shown.start) * (BOX_WIDTH + COLUMN_GAP), HEADING
        headings.append((x + BOX_WIDTH // 2, _heading(place, layout.rounds, len(columns))))
        out = bracket.disqualified_before(place + 1)
        for slot, box in enumerate(columns[place], 1):
            if (2 * slot - 1) * parts // (2 * len(columns[place])) != part:
                continue
            rows = _rows(box)
            height = ROW * len(rows)
            feeders = [placed[key] for s in box.sources if (key := (s.round, s.table)) in placed]
            middle = sum(f.y + f.height // 2 for f in feeders) // len(feeders) if feeders else 0
            y = max(floor + ROW // 2 + 6, middle - height // 2)
            going = bracket.advancing_from(place + 1, slot) or 1
            lines = [
                Line(
                    y + ROW * row + ROW // 2,
                    shortened(state.entrants[entry].label) if entry else _awaited(bracket, source),
                    seed_of.get(entry or 0),
                    box.totals.get(entry or 0),
                    box.decided and entry in box.order[:going] and entry not in out,
                    entry is not None,
                )
                for row, (entry, source) in enumerate(rows)
            ]
            placed[place + 1, slot] = Frame(x, y, height, box.number, lines)
            floor = y + height + 8
            seated = [entry for entry, _ in rows]
            for row, (source, entry) in enumerate(zip(box.sources, box.earned, strict=True)):
                if source.place and (feeder := placed.get((source.round, source.table))):
                    end = lines[
                        seated.index(entry) if entry and entry in seated else row % len(lines)
                    ]
                    paths.append(_path(feeder, source.place, x, end.y))
    frames = list(placed.values())
    width = len(shown) * (BOX_WIDTH + COLUMN_GAP) - COLUMN_GAP + 4
    height = max((frame.y + frame.height + 4 for frame in frames), default=0)
    return BracketPicture(width, height, headings, frames, paths)


def shortened(name: str, width: int = _NAME_WIDTH) -> str:
    """A Chinese character is as wide as two letters."""
    used = 0
    for place, char in enumerate(name):
        used += 2 if unicodedata.east_asian_width(char) in "WF" else 1
        if used > width:
            return name[: place - 1] + "…"
    return name


def _rows(box: BracketTable) -> Sequence[tuple[int | None, Source]]:
    if box.order:
        return [(entry, Source()) for entry in box.order]
    return list(zip(box.earned, box.sources, strict=True))


def _awaited(bracket: StageBracket, source: Source) -> str | Phrase:
    if not (source.round and source.table):
        return "—" if bracket.seeds else phrase("Seed no. %(number)s", number=source.seed)
    if bracket.columns[source.round - 1][source.table - 1].decided:
        return "—"
    return phrase("Awaiting place %(place)s", place=source.place)


def _heading(place: int, played: int, columns: int) -> Phrase:
    if place == played:
        return phrase("Through to the next stage")
    if place == columns - 1:
        return phrase("Final table")
    return phrase("Knockout round %(number)s", number=place + 1)


def _path(feeder: Frame, place: int, x: int, y: int) -> str:
    """From a place at one table to the seat that it earns at the next."""
    start, bend = feeder.y + ROW * place - ROW // 2, x - COLUMN_GAP // 2
    return f"M{feeder.x + BOX_WIDTH} {start}H{x - COLUMN_GAP}C{bend} {start} {bend} {y} {x} {y}"

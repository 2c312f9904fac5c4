"""Where things go in the picture of a bracket. The template draws it."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from frame.phrases import Phrase, phrase
from tournaments.draws.brackets import Source
from tournaments.formats.bracket import BracketTable, StageBracket
from tournaments.standings.final import Final

BOX_WIDTH, COLUMN_GAP, ROW, HEADING = 220, 64, 32, 40
_PLATE = 44
_NAME_WIDTH = 13
_COLUMNS_A_SECTION = 3


class Line(NamedTuple):
    y: int
    label: str | Phrase
    seed: int | None
    total: int | None
    goes_on: bool
    is_known: bool

    @property
    def short_label(self) -> str | Phrase:
        return shortened(self.label) if isinstance(self.label, str) else self.label


class Frame(NamedTuple):
    x: int
    y: int
    height: int
    table: int | None
    lines: list[Line]
    # Under the final, once it is decided.
    champions: Sequence[Line] = ()

    @property
    def bottom(self) -> int:
        return self.champions[-1].y + _PLATE // 2 if self.champions else self.y + self.height


class BracketPicture(NamedTuple):
    width: int
    height: int
    headings: list[tuple[int, Phrase]]
    frames: list[Frame]
    paths: list[str]

    @property
    def rounds(self) -> list[tuple[Phrase, list[Frame], bool]]:
        """For a list: each column's heading and tables, and whether it is the latest with names."""
        columns = [[f for f in self.frames if f.x + BOX_WIDTH // 2 == x] for x, _ in self.headings]
        published = [frames for frames in columns if any(frame.table for frame in frames)]
        latest = published[-1] if published else next(iter(columns), None)
        return [
            (heading, frames, frames is latest)
            for (_, heading), frames in zip(self.headings, columns, strict=True)
        ]


def bracket_picture(bracket: StageBracket, final: Final | None) -> BracketPicture:
    return _picture(bracket, final, range(len(_columns(bracket, final))), 0, 1)


def bracket_sections(
    bracket: StageBracket, final: Final | None, most_rows: int, start: int = 0
) -> list[BracketPicture]:
    """From round `start` on, in pieces that each fit a sheet of paper or a screen."""
    columns = _columns(bracket, final)
    last, sections = len(columns), []
    heights = [sum(len(box.sources) for box in column) for column in columns]
    # The last section takes in earlier rounds, as far as they fit.
    while start > max(last - _COLUMNS_A_SECTION, 0) and heights[start - 1] <= most_rows:
        start -= 1
    for first in range(start, last, _COLUMNS_A_SECTION):
        shown = range(first, min(first + _COLUMNS_A_SECTION, last))
        rows = max(heights[place] for place in shown)
        parts = min(-(-rows // most_rows), max(len(columns[place]) for place in shown))
        sections += [_picture(bracket, final, shown, part, parts) for part in range(parts)]
    return sections


def _columns(bracket: StageBracket, final: Final | None) -> list[list[BracketTable]]:
    """One column past the last round has the final that followed, or else who goes on."""
    played = bracket.columns[: bracket.layout.rounds]
    if not (played and final and final.round.stage == bracket.stage + 1):
        return bracket.columns[: bracket.layout.rounds + 1]
    came_from = {
        entry: Source(round=len(played), table=slot, place=place)
        for slot, box in enumerate(played[-1], 1)
        for place, entry in enumerate(box.order, 1)
    }
    order, number = list(final.finalists), final.round.seating.tables[0].number
    sources = [came_from.get(entry, Source()) for entry in order]
    return [*played, [BracketTable(sources, [*order], order, final.totals, number, False)]]


def _picture(
    bracket: StageBracket, final: Final | None, shown: range, part: int, parts: int
) -> BracketPicture:
    state, columns = bracket.state, _columns(bracket, final)
    # The column that holds the final, if this bracket leads to it.
    leads_to_it = final and final.round.stage - bracket.stage <= 1
    final_at = len(columns) - 1 if leads_to_it else None
    seed_of = {entry: seed for seed, entry in enumerate(bracket.seeds, 1)}
    placed: dict[tuple[int | None, int | None], Frame] = {}
    headings, paths = [], []
    for place in shown:
        x, floor = 2 + (place - shown.start) * (BOX_WIDTH + COLUMN_GAP), HEADING
        headings.append((x + BOX_WIDTH // 2, _heading(bracket, place, place == final_at)))
        out = bracket.disqualified_before(place + 1)
        for slot, box in enumerate(columns[place], 1):
            if (2 * slot - 1) * parts // (2 * len(columns[place])) != part:
                continue
            rows = _rows(box)
            height = ROW * len(rows)
            feeders = [placed[key] for s in box.sources if (key := (s.round, s.table)) in placed]
            middle = sum(f.y + f.height // 2 for f in feeders) // len(feeders) if feeders else 0
            y = max(floor + ROW // 2 + 6, middle - height // 2)
            going = box.order[: bracket.advancing_from(place + 1, slot) or 1] if box.decided else []
            if final and place == final_at:
                going = [row.entrant.number for row in final.champions]
            lines = [
                Line(
                    y + ROW * row + ROW // 2,
                    state.entrants[entry].label if entry else _awaited(bracket, source),
                    seed_of.get(entry or 0),
                    box.totals.get(entry or 0),
                    entry in going and entry not in out,
                    entry is not None,
                )
                for row, (entry, source) in enumerate(rows)
            ]
            won = [line for line in lines if line.goes_on and place == final_at]
            plates = [
                line._replace(y=y + height + 8 + _PLATE // 2 + (_PLATE + 4) * row)
                for row, line in enumerate(won)
            ]
            placed[place + 1, slot] = Frame(x, y, height, box.number, lines, plates)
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
    height = max((frame.bottom + 4 for frame in frames), default=0)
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


def _heading(bracket: StageBracket, place: int, holds_final: bool) -> Phrase:
    if holds_final:
        return phrase("Final table")
    if place == bracket.layout.rounds:
        return phrase("Through to the next stage")
    if place == len(bracket.columns) - 1:
        return phrase("Final table")
    return phrase("Knockout round %(number)s", number=place + 1)


def _path(feeder: Frame, place: int, x: int, y: int) -> str:
    """From a place at one table to the seat that it earns at the next."""
    start, bend = feeder.y + ROW * place - ROW // 2, x - COLUMN_GAP // 2
    return f"M{feeder.x + BOX_WIDTH} {start}H{x - COLUMN_GAP}C{bend} {start} {bend} {y} {x} {y}"

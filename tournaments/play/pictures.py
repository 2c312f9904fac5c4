"""Where things go in the bracket and in the chart of ranks. The templates draw them."""

import unicodedata
from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from frame.phrases import Phrase, phrase
from tournaments.draws.brackets import Source
from tournaments.play import knockout
from tournaments.play.book import Book, Entrant
from tournaments.play.ranking import standings

BOX_WIDTH, COLUMN_GAP, ROW, HEADING = 220, 64, 32, 40
_NAME_WIDTH = 13

CHART_WIDTH, CHART_HEIGHT = 420, 340
_PLOT_LEFT, _PLOT_RIGHT, _PLOT_TOP, _PLOT_BOTTOM = 40, 290, 20, 300
_MOST_COLUMNS = 10
_LEADERS = 8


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


class Trace(NamedTuple):
    entrant: Entrant
    label: str
    label_y: int
    points: list[tuple[int, int]]
    ranks: list[int | None]


class Chart(NamedTuple):
    columns: list[tuple[int, int]]
    grid: list[tuple[int, int]]
    traces: list[Trace]


def bracket_picture(book: Book, stage: int, from_round: int = 0) -> BracketPicture:
    """`from_round` leaves out that many of the first rounds, for a screen that can't scroll."""
    rounds = book.rounds_in(stage)
    layout = knockout.layout_of(book, stage, rounds)
    columns = knockout.filled_in(book, layout, rounds)
    # One column past the last round shows who goes on to the next stage.
    shown = range(from_round, min(layout.rounds + 1, len(columns)))
    seed_of = {entry: seed for seed, entry in enumerate(layout.groups[0], 1)}
    placed: dict[tuple[int | None, int | None], Frame] = {}
    headings, paths = [], []
    for place in shown:
        x, floor = 2 + (place - from_round) * (BOX_WIDTH + COLUMN_GAP), HEADING
        headings.append((x + BOX_WIDTH // 2, _heading(place, layout.rounds, len(columns))))
        for slot, box in enumerate(columns[place], 1):
            rows = _rows(box)
            height = ROW * len(rows)
            feeders = [placed[key] for s in box.sources if (key := (s.round, s.table)) in placed]
            middle = sum(f.y + f.height // 2 for f in feeders) // len(feeders) if feeders else 0
            y = max(floor + ROW // 2 + 6, middle - height // 2)
            going = knockout.advancing_from(layout, place + 1, slot) or 1
            lines = [
                Line(
                    y + ROW * row + ROW // 2,
                    shortened(book.entrants[entry].name) if entry else _awaited(source),
                    seed_of.get(entry or 0),
                    box.totals.get(entry or 0),
                    box.decided and entry in box.order[:going],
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
    width = max((frame.x + BOX_WIDTH + 2 for frame in frames), default=0)
    height = max((frame.y + frame.height + 4 for frame in frames), default=0)
    return BracketPicture(width, height, headings, frames, paths)


def rank_chart(book: Book, follow: int | None = None) -> Chart:
    """The present leaders' ranks after each round, and those of one more player."""
    scored = [each.number for each in book.rounds if any(r.scored_hands for r in each.results)]
    numbers = scored[::-1][:: -(-len(scored) // _MOST_COLUMNS) or 1][::-1]
    ranks = [{row.entrant.number: row.rank for row in standings(book, n)} for n in numbers]
    last = [entry for entry, place in ranks[-1].items() if place] if ranks else []
    chosen = [entry for place, entry in enumerate(last) if place < _LEADERS or entry == follow]
    worst = max((each.get(entry) or 1 for each in ranks for entry in chosen), default=1)

    def x_of(column: int) -> int:
        share = column / (len(numbers) - 1) if len(numbers) > 1 else 1
        return round(_PLOT_LEFT + share * (_PLOT_RIGHT - _PLOT_LEFT))

    def y_of(place: int) -> int:
        # By the square root, so that the top places, which matter most, stay apart.
        share = (sqrt(place) - 1) / ((sqrt(worst) - 1) or 1)
        return round(_PLOT_TOP + share * (_PLOT_BOTTOM - _PLOT_TOP))

    traces: list[Trace] = []
    for entry in chosen:
        own = [each.get(entry) for each in ranks]
        points = [(x_of(column), y_of(place)) for column, place in enumerate(own) if place]
        label_y = max(points[-1][1], traces[-1].label_y + 19 if traces else 0)
        label_y = min(label_y, CHART_HEIGHT - 19 * (len(chosen) - len(traces)))
        entrant = book.entrants[entry]
        traces.append(
            Trace(entrant, f"{own[-1]} {shortened(entrant.name, 10)}", label_y, points, own)
        )
    marks = [place for place in (1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024) if place <= worst]
    grid = [(y_of(m), m) for m in marks if m == 1 or y_of(m) - y_of(m // 2) > 14]
    return Chart([(x_of(column), number) for column, number in enumerate(numbers)], grid, traces)


def shortened(name: str, width: int = _NAME_WIDTH) -> str:
    """A Chinese character is as wide as two letters."""
    used = 0
    for place, char in enumerate(name):
        used += 2 if unicodedata.east_asian_width(char) in "WF" else 1
        if used > width:
            return name[: place - 1] + "…"
    return name


def _rows(box: knockout.Box) -> Sequence[tuple[int | None, Source]]:
    if box.order:
        return [(entry, Source()) for entry in box.order]
    return list(zip(box.earned, box.sources, strict=True))


def _awaited(source: Source) -> Phrase:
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

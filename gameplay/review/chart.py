"""Each seat's chance of winning through a hand, laid out for an SVG."""

from collections.abc import Sequence
from typing import NamedTuple

from gameplay.review.judging import HandReview
from gameplay.review.plays import Play

LEFT, RIGHT, TOP, BOTTOM = 46, 312, 10, 120
# Each seat's line has its own dashes, as well as its own colour.
_DASHES = ("none", "9 5", "1 5", "9 4 1 4")


class Curve(NamedTuple):
    seat: int
    # Counts the curves, for its colour.
    place: int
    dashes: str
    points: str
    # After each of the viewer's moves, up to the play's last.
    percents: Sequence[int]
    # Where the seat made a mistake.
    marks: Sequence[tuple[int, int]]


class Chart(NamedTuple):
    curves: Sequence[Curve]
    # Of each of the viewer's moves.
    xs: Sequence[int]


def chart_of(play: Play, review: HandReview) -> Chart:
    moves = play.lines[-1]
    xs = [LEFT + round((RIGHT - LEFT) * move / (moves - 1)) for move in range(moves)]
    curves = []
    for place, (seat, known) in enumerate(sorted(review.prospects.items())):
        chances = {play.line_of(number): chance for number, chance in known.items()}
        latest, filled = chances[min(chances)], []
        for move in range(1, moves + 1):
            filled.append(latest := chances.get(move, latest))
        spots = [
            (x, round(BOTTOM - (BOTTOM - TOP) * chance))
            for x, chance in zip(xs, filled, strict=True)
        ]
        marks = [
            spots[play.line_of(each.after) - 1]
            for each in review.decisions
            if each.seat == seat and each.mistake
        ]
        points = " ".join(f"{x},{y}" for x, y in spots)
        percents = [round(100 * chance) for chance in filled]
        curves.append(Curve(seat, place, _DASHES[place % len(_DASHES)], points, percents, marks))
    return Chart(curves, xs)

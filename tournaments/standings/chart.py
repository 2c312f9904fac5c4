"""Where things go in the chart of ranks by round. The template draws it."""

from math import sqrt
from typing import NamedTuple

from tournaments.domain.state import Entrant, TournamentState
from tournaments.ranking.standings import standings
from tournaments.standings.bracket import shortened

CHART_HEIGHT = 340
_PLOT_LEFT, _PLOT_RIGHT, _PLOT_TOP, _PLOT_BOTTOM = 40, 290, 20, 300
_MOST_COLUMNS = 10
_LEADERS = 8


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


def rank_chart(state: TournamentState, follow: int | None = None) -> Chart:
    """The present leaders' ranks after each round, and those of one more player."""
    scored = [each.number for each in state.rounds if any(r.scored_hands for r in each.results)]
    numbers = scored[::-1][:: -(-len(scored) // _MOST_COLUMNS) or 1][::-1]
    ranks = [{row.entrant.number: row.rank for row in standings(state, n)} for n in numbers]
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
        entrant = state.entrants[entry]
        traces.append(
            Trace(entrant, f"{own[-1]} {shortened(entrant.label, 10)}", label_y, points, own)
        )
    marks = [place for place in (1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024) if place <= worst]
    grid = [(y_of(m), m) for m in marks if m == 1 or y_of(m) - y_of(m // 2) > 14]
    return Chart([(x_of(column), number) for column, number in enumerate(numbers)], grid, traces)

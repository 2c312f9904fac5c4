"""Adding tournaments up."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple
from uuid import UUID

from frame.phrases import Phrase, phrase
from scoring.official import Points
from scoring.standings import CRITERIA, rank
from tournaments.domain.state import Entrant, TournamentState
from tournaments.ranking.standings import comparable_tallies, overall, stage_tables

ADDS_UP = {"places": phrase("Points by place"), "match_points": CRITERIA["match_points"]}


class LegResult(NamedTuple):
    entrant: Entrant
    rank: int
    points: Points
    # False for one that is not among the player's best.
    counts: bool = True


class SeriesRow(NamedTuple):
    rank: int
    # As they last entered.
    entrant: Entrant
    total: Points
    # One for each tournament, None where they did not play.
    results: list[LegResult | None]
    # What tells them from a namesake in the series.
    mark: Phrase | None = None


def results_in(
    state: TournamentState, adds_up: str, place_points: Sequence[int]
) -> list[LegResult]:
    """Nobody scores before a match has."""
    tables = stage_tables(state)
    tallies = comparable_tallies(state, tables)
    if not any(tally.matches for tally in tallies.values()):
        return []
    points = {number: tally.match_points for number, tally in tallies.items()}
    ranked = [
        LegResult(row.entrant, row.rank, points.get(row.entrant.number, 0))
        for row in overall(state, tables, None)
        if row.rank
    ]
    return results_by_rank(ranked, adds_up, place_points)


def results_by_rank(
    ranked: list[LegResult], adds_up: str, place_points: Sequence[int]
) -> list[LegResult]:
    """`ranked` come with their match points. Those who tie share their places' points."""
    if adds_up != "places":
        return ranked
    sharing = Counter(each.rank for each in ranked)
    last = max((place + count - 1 for place, count in sharing.items()), default=0)
    scale = place_points or range(last, 0, -1)
    shares = {p: Fraction(sum(scale[p - 1 : p - 1 + n]), n) for p, n in sharing.items()}
    return [each._replace(points=shares[each.rank]) for each in ranked]


def add_up(tournaments: Sequence[Mapping[UUID, LegResult]], best: int | None) -> list[SeriesRow]:
    """Each tournament's results are by player. The best single result parts equal totals."""
    players = dict.fromkeys(player for results in tournaments for player in results)
    lines = [_best_of([each.get(player) for each in tournaments], best) for player in players]
    played = [[result for result in line if result] for line in lines]
    figures = {
        at: [sum(r.points for r in results if r.counts), max(r.points for r in results)]
        for at, results in enumerate(played)
    }
    return [
        SeriesRow(place, played[at][-1].entrant, figures[at][0], lines[at])
        for at, place, _ in rank(("total", "best_result"), figures)
    ]


def _best_of(line: list[LegResult | None], best: int | None) -> list[LegResult | None]:
    points = {at: result.points for at, result in enumerate(line) if result}
    kept = sorted(points, key=points.__getitem__, reverse=True)[:best]
    return [result and result._replace(counts=at in kept) for at, result in enumerate(line)]

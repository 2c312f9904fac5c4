"""Each slide's pages, as its template takes them."""

from collections.abc import Callable
from typing import Any

from gameplay.catalogue.table_drawing import Score
from tournaments import steady_time
from tournaments.paperwork.queries import public_particulars_of
from tournaments.ranking.standings import standings, team_table
from tournaments.results.queries import days_of
from tournaments.rounds.seating import SeatedTable, tables_of
from tournaments.screen import paging
from tournaments.screen.podium import as_revealed
from tournaments.screen.screen import Screen
from tournaments.standings.bracket import bracket_sections
from tournaments.standings.columns import columns_of
from tournaments.standings.final import place_name
from tournaments.standings.team_lines import team_lines

Pages = list[dict[str, Any]]

_EXTRA_CLOCKS = 8


def _title(screen: Screen) -> Pages:
    tournament = screen.snapshot.tournament
    return [{"particulars": public_particulars_of(tournament), "days": days_of(tournament)}]


def _seating(screen: Screen) -> Pages:
    assert screen.round
    byes = [screen.state.entrants[entry] for entry in screen.round.seating.byes]
    return [{"seating": each} for each in paging.seating_pages(_tables(screen), byes)]


def _clock(screen: Screen) -> Pages:
    playing = [each for each in _tables(screen) if each.result and not each.result.is_played_out]
    extra = paging.in_parts([each for each in playing if each.extra_minutes], _EXTRA_CLOCKS)
    return [{"playing": len(playing), "boards": part} for part in extra or [[]]]


def _final(screen: Screen) -> Pages:
    final, (board,) = screen.final, _tables(screen)
    assert final
    rows = [final.finalists.get(seat.entrant.number) for seat in board.seats]
    seats = [
        {
            "seat": seat,
            "rank": row.rank if row and final.is_decided else None,
            "place": place_name(row.rank) if row and row.rank and final.is_decided else None,
            "tally": row.tally if row and final.rests_on_more else None,
        }
        for seat, row in zip(board.seats, rows, strict=True)
    ]
    columns = columns_of(screen.state.regulations, [*final.finalists.values()])
    return [{"board": board, "seats": seats, "columns": columns}]


def _bracket(screen: Screen) -> Pages:
    assert screen.bracket
    start = max(len(screen.bracket.rounds) - 1, 0)
    sections = bracket_sections(screen.bracket, screen.final, paging.ROWS_A_COLUMN, start)
    return [{"picture": each} for each in sections if each.headings == sections[0].headings]


def _standings(screen: Screen) -> Pages:
    rows = screen.snapshot.once(standings, None)
    shared = {"columns": columns_of(screen.state.regulations, rows), **_provisional(screen)}
    pages = paging.in_parts(paging.standings_columns(rows), paging.COLUMNS)
    return [{"ladders": each, **shared} for each in pages or [[]]]


def _teams(screen: Screen) -> Pages:
    lines = team_lines(screen.state, screen.snapshot.once(team_table, None))
    pages = paging.in_parts(paging.in_parts(lines, paging.ROWS_A_COLUMN), paging.COLUMNS)
    return [{"ladders": each, **_provisional(screen)} for each in pages or [[]]]


def _table(screen: Screen) -> Pages:
    board = next(each for each in _tables(screen) if each.number == screen.steering.table)
    match, seen = screen.featured
    verdict = seen.verdict if seen else None
    deltas = verdict.deltas if verdict else [0] * len(board.seats)
    return [
        {
            "board": board,
            "seats": [{"seat": seat} for seat in board.seats],
            "game": match.rules.game,
            "seen": seen,
            "names": [seat.name for seat in board.seats],
            "scores": [Score(*pair) for pair in zip(match.totals, deltas, strict=True)],
            "winning_hand": verdict.score.explain() if verdict and verdict.score else None,
        }
    ]


def _podium(screen: Screen) -> Pages:
    return [{"steps": as_revealed(screen.steps(screen.steering.slide), screen.steering.revealed)}]


def _tables(screen: Screen) -> list[SeatedTable]:
    assert screen.round
    return tables_of(screen.state, screen.round, steady_time.now())


def _provisional(screen: Screen) -> dict[str, bool]:
    results = (result for each in screen.state.rounds for result in each.results)
    return {"is_provisional": any(each.scored_hands and not each.confirmed for each in results)}


# Each gives at least one page, if the screen offers that slide.
PAGES: dict[str, Callable[[Screen], Pages]] = {
    "title": _title,
    "seating": _seating,
    "clock": _clock,
    "finals": _final,
    "bracket": _bracket,
    "standings": _standings,
    "teams": _teams,
    "announcement": lambda screen: [{"announcement": screen.announcement}],
    "table": _table,
    "team_podium": _podium,
    "podium": _podium,
}

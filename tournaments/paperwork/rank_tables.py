"""The results book's standings: overall, and each earlier stage's for those who went on."""

from collections.abc import Sequence
from typing import NamedTuple

from frame.phrases import Phrase
from tournaments.domain.regulations import CARRIES
from tournaments.domain.state import TournamentState
from tournaments.formats.registry import brackets_of
from tournaments.formats.stage_names import stage_name
from tournaments.ranking.standings import Standing, overall, stage_tables
from tournaments.standings.columns import Column, columns_of


class RankTable(NamedTuple):
    columns: list[Column]
    # In a knockout, each with the last round that they played and their place at its table.
    rows: list[tuple[Standing, tuple[int, int] | None]]


class EarlierStage(NamedTuple):
    name: Phrase
    # What they took from it into the next.
    carry: Phrase
    table: RankTable


def rank_tables(state: TournamentState) -> tuple[RankTable, list[EarlierStage]]:
    rules, tables = state.regulations, stage_tables(state)
    final = overall(state, tables, None)
    last_stage = {row.entrant.number: row.stage for row in final}
    exits = {
        (stage, entry): (bracket.rounds[column - 1].number, place)
        for stage, bracket in brackets_of(state).items()
        for entry, (column, place) in bracket.progress().items()
        if place
    }

    def table(rows: Sequence[Standing]) -> RankTable:
        lines = [(row, exits.get((row.stage, row.entrant.number))) for row in rows]
        return RankTable(columns_of(rules, rows), lines)

    earlier = [
        EarlierStage(stage_name(rules, stage), CARRIES[rules.stages[stage + 1].carry], table(rows))
        for stage, own in enumerate(tables)
        if (rows := [row for row in own if last_stage[row.entrant.number] > stage])
    ]
    return table(final), earlier

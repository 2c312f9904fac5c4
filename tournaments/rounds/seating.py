"""Rounds as the hall reads them: tables with names, and where one player sits."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from scoring.official import Deduction
from tournaments.domain.state import Entrant, MatchResult, Round, TournamentState
from tournaments.formats.registry import format_of


class Seated(NamedTuple):
    entrant: Entrant
    # Somebody else, where a substitute plays.
    name: str
    total: int | None
    deduction: Deduction | None

    @property
    def is_substitute(self) -> bool:
        return self.name != self.entrant.name


class SeatedTable(NamedTuple):
    number: int
    group: int | None
    seats: list[Seated]
    result: MatchResult | None
    extra_minutes: int
    seconds_left: int | None
    # It is online, and not over.
    can_be_watched: bool

    @property
    def without_clock(self) -> "SeatedTable":
        return self._replace(seconds_left=None)


class SeatAssignment(NamedTuple):
    round: Round
    # None for a bye.
    table: int | None
    seat: int | None

    @property
    def extra_minutes(self) -> int:
        return self.round.extra_time.get(self.table or 0, 0)


def tables_of(state: TournamentState, played: Round, now: datetime) -> list[SeatedTable]:
    stage_format = format_of(state, played.stage)
    deductions = state.deductions_in(played.stage, played.number)
    results: Sequence[MatchResult | None] = played.results or [None] * len(played.seating.tables)
    is_over = played.is_over
    return [
        SeatedTable(
            table.number,
            stage_format.group_of(table),
            [
                Seated(
                    state.entrants[entry],
                    state.player_for(entry, played.number).name,
                    result.totals[seat] if result and result.scored_hands else None,
                    deductions.get(entry),
                )
                for seat, entry in enumerate(table.entries)
            ],
            result,
            played.extra_time.get(table.number, 0),
            None if is_over else played.time_left(table.number, now),
            bool(stage_format.stage.online and result and not result.confirmed),
        )
        for table, result in zip(played.seating.tables, results, strict=True)
    ]


def seats_of(rounds: Sequence[Round], entry: int) -> list[SeatAssignment]:
    places = []
    for each in rounds:
        if entry in each.seating.byes:
            places.append(SeatAssignment(each, None, None))
        for table in each.seating.tables:
            if entry in table.entries:
                places.append(SeatAssignment(each, table.number, table.entries.index(entry) + 1))
    return places

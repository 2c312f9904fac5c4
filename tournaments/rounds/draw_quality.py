"""How good a round's seating is, in players' names."""

from collections.abc import Sequence
from typing import NamedTuple

from tournaments.domain.state import Entrant, Round, TournamentState
from tournaments.draws import request
from tournaments.draws.quality import assess
from tournaments.formats.registry import format_of
from tournaments.formats.requests import players_of
from tournaments.formats.seatings import away_from_their_tables


class Report(NamedTuple):
    repeats: int
    repeated_pairs: list[tuple[Entrant, Entrant]]
    teammate_meetings: int
    teammate_pairs: list[tuple[Entrant, Entrant]]
    # The most, over players, by which the seat they had most outnumbers the one they had least.
    seat_spread: int
    moved: list[Entrant]


def report_on(state: TournamentState, rounds: Sequence[Round]) -> Report:
    """For one round, or for all the rounds of a draft together."""
    first = rounds[0]
    earlier = format_of(state, first.stage).history(first.number)
    quality = assess(
        players_of(state, sorted({entry for each in rounds for entry in each.placed})),
        [table for each in earlier for table in _tables(each)],
        [request.Round(_tables(each), []) for each in rounds],
    )

    def pairs(ids: Sequence[tuple[str, str]]) -> list[tuple[Entrant, Entrant]]:
        return [(state.entrants[int(one)], state.entrants[int(other)]) for one, other in ids]

    return Report(
        quality.repeats,
        pairs(quality.repeated_pairs),
        quality.club_meetings,
        pairs(quality.clashes),
        quality.seat_spread,
        [state.entrants[entry] for entry in away_from_their_tables(state, first.seating)],
    )


def _tables(played: Round) -> list[list[str]]:
    return [[*map(str, table.entries)] for table in played.seating.tables]

"""When a match was played. `Match.played_at` of a tournament's match is only when it was opened."""

from collections.abc import Callable, Mapping
from datetime import datetime
from uuid import UUID

from gameplay.models import Match

TimeFinder = Callable[[UUID, Match], datetime]
TimesFinder = Callable[[UUID], Mapping[UUID, datetime]]

_finders: list[tuple[TimeFinder, TimesFinder]] = []


def register_time_finders(of_one: TimeFinder, of_all: TimesFinder) -> None:
    """For a tournament's matches, each of which takes the date of its round."""
    _finders[:] = [(of_one, of_all)]


def time_of_play(match: Match) -> datetime:
    return _finders[0][0](match.tournament, match) if match.tournament else match.played_at


def times_of_play(tournament: UUID) -> Mapping[UUID, datetime]:
    return _finders[0][1](tournament)

"""When a match was played. `Match.played_at` of a tournament's match is only when it was opened."""

from collections.abc import Callable
from datetime import datetime
from uuid import UUID

from gameplay.models import Match

_finders: list[Callable[[UUID, Match], datetime]] = []


def register_time_finder(finder: Callable[[UUID, Match], datetime]) -> None:
    """For a tournament's match, which takes the date of its round."""
    _finders[:] = [finder]


def time_of_play(match: Match) -> datetime:
    return _finders[0](match.tournament, match) if match.tournament else match.played_at

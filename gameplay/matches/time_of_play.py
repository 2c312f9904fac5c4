"""When a match was played. `Match.played_at` of a tournament's match is only when it was opened."""

from collections.abc import Callable, Sequence
from datetime import datetime
from uuid import UUID

from gameplay.models import Match

Finder = Callable[[Sequence[Match]], dict[UUID, datetime]]

_finders: list[Finder] = []


def register_time_finder(finder: Finder) -> None:
    """For tournaments' matches, which take the dates of their rounds."""
    _finders[:] = [finder]


def times_of_play(matches: Sequence[Match]) -> dict[UUID, datetime]:
    dated = _finders[0]([match for match in matches if match.tournament])
    return {match.stream: dated.get(match.stream, match.played_at) for match in matches}


def time_of_play(match: Match) -> datetime:
    return times_of_play([match])[match.stream]

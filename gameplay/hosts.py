"""What a match needs to know of its tournament. The app above answers, so nothing imports it."""

from collections.abc import Callable
from typing import NamedTuple
from uuid import UUID

from gameplay.models import Match


class Host(NamedTuple):
    title: str = ""
    url: str = ""
    public: bool = False
    finished: bool = False
    invented: bool = False


_finders: list[Callable[[UUID], Host]] = []


def register_host_finder(finder: Callable[[UUID], Host]) -> None:
    _finders[:] = [finder]


def host_of(match: Match) -> Host:
    return _finders[0](match.tournament) if match.tournament else Host()

"""A player's places in tournaments, which the app above works out."""

from collections.abc import Callable, Sequence
from typing import NamedTuple
from uuid import UUID


class Finish(NamedTuple):
    tournament: UUID
    title: str
    public: bool
    rank: int
    players: int


# Given one person's ids and a game, their latest finished tournaments in that club.
Finder = Callable[[UUID, Sequence[UUID], str], list[Finish]]

_finders: list[Finder] = []


def register_finishes(finder: Finder) -> None:
    _finders[:] = [finder]


def finishes_of(club: UUID, people: Sequence[UUID], game: str) -> list[Finish]:
    return _finders[0](club, people, game)

"""A player's places in tournaments, which `tournaments` works out and registers here."""

from collections.abc import Callable, Sequence
from typing import NamedTuple
from uuid import UUID


class TournamentRank(NamedTuple):
    tournament: UUID
    title: str
    public: bool
    rank: int
    players: int


# Given one person's ids and a game, their latest finished tournaments in that club.
Finder = Callable[[UUID, Sequence[UUID], str], list[TournamentRank]]

_finders: list[Finder] = []


def register_rank_finder(finder: Finder) -> None:
    _finders[:] = [finder]


def ranks_of(club: UUID, people: Sequence[UUID], game: str) -> list[TournamentRank]:
    return _finders[0](club, people, game)

"""A player's places in tournaments, which `tournaments` works out and registers here."""

from collections.abc import Callable, Collection, Sequence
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

# Given some tournaments' ids, their names.
TitleFinder = Callable[[Collection[UUID]], dict[UUID, str]]

_finders: list[tuple[Finder, TitleFinder]] = []


def register_rank_finder(finder: Finder, title_finder: TitleFinder) -> None:
    _finders[:] = [(finder, title_finder)]


def titles_of(tournaments: Collection[UUID]) -> dict[UUID, str]:
    return _finders[0][1](tournaments)


def ranks_of(club: UUID, people: Sequence[UUID], game: str) -> list[TournamentRank]:
    return _finders[0][0](club, people, game)

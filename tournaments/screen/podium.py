"""The steps of a podium."""

from collections.abc import Iterable
from typing import NamedTuple

from frame.phrases import Phrase
from tournaments.standings.final import place_name

PLACES = 3


class Placed(NamedTuple):
    rank: int | None
    name: str
    # A player's unit, or those who counted for a team.
    detail: str


class Step(NamedTuple):
    rank: int
    # All who tie for it. None while it is not revealed.
    winners: list[Placed]

    @property
    def name(self) -> Phrase:
        return place_name(self.rank)


def steps_of(field: Iterable[Placed]) -> list[Step]:
    """In the order in which they are revealed. After a tie a place may be missing: 1, 2, 2."""
    steps: dict[int, Step] = {}
    for each in field:
        if each.rank and each.rank <= PLACES:
            steps.setdefault(each.rank, Step(each.rank, [])).winners.append(each)
    return [steps[rank] for rank in sorted(steps, reverse=True)]


def as_revealed(steps: list[Step], revealed: int) -> list[Step]:
    return [*steps[:revealed], *(Step(each.rank, []) for each in steps[revealed:])]

"""A shuffle that anybody can repeat, and that nobody could choose. docs/fair-deals.md has it."""

import hashlib
from collections.abc import Iterable, Sequence
from typing import TypeVar

from gameplay.rules.chance import Chance
from gameplay.rules.protocol import Event

T = TypeVar("T")


def commitment_to(secret: str) -> str:
    return _sha256(secret)


class FairShuffle(Chance):
    """One shuffle of a hand: number 0 for its deal, and the next for each time it is dealt again.

    `contributions` has one for each seat, empty from a bot or a seat that sent none.
    """

    def __init__(self, secret: str, contributions: Sequence[str], number: int = 0) -> None:
        self._seed = f"{_sha256(':'.join([secret, *contributions]))}:{number}"
        super().__init__(self._seed)

    def shuffled(self, items: Iterable[T]) -> list[T]:
        pack = list(items)
        order = sorted(range(len(pack)), key=lambda place: _sha256(f"{self._seed}:{place}"))
        return [pack[place] for place in order]


def next_shuffle(secret: str, contributions: Sequence[str], events: Sequence[Event]) -> FairShuffle:
    """The one that would follow these events of a hand."""
    return FairShuffle(secret, contributions, sum("hands" in event for event in events))


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()

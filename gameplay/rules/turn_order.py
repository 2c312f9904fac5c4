"""A game's order of turns, as far as it shows from the moves themselves.

The scorer's page follows it while the engine is out of reach. It only suggests: the engine checks
each move when it arrives. Seats are counted from the dealer.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple


@dataclass(frozen=True)
class Ending:
    """The state after a hand's last move."""

    # The seats whose cards the score waits for.
    reveals: tuple[int, ...] = ()
    # How many cards each of them still holds, if that is known.
    held: int | None = None


class Step(NamedTuple):
    """A move that may come next, and the state that it leads to."""

    type: str
    seat: int | None
    then: Hashable
    # How many cards it has, or its very cards in sorted order, where that is known or matters.
    cards: int | str | None = None
    # The optional keys that it needs here.
    needs: tuple[str, ...] = ()


class Stock(NamedTuple):
    size: int
    # The types of move that take a card from it, and the one that ends the hand when it is empty.
    takers: tuple[str, ...]
    ending: str


class TurnOrder(NamedTuple):
    # The state after the deal. A state is any value, and there must be few enough to list.
    start: Hashable
    # The steps from a state that is no `Ending`. The first is due unless somebody claims.
    steps: Callable[[Any], Iterable[Step]]
    stock: Stock | None = None

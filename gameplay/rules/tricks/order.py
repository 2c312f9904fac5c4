"""The order of turns in a game of tricks."""

from collections.abc import Iterator
from typing import NamedTuple

from gameplay.rules.tricks.hand import TrickHand
from gameplay.rules.turn_order import Ending, Step, TurnOrder


class _Trick(NamedTuple):
    # What each seat held before it.
    held: int
    leader: int
    size: int = 0
    # The seat whose play is the highest so far, and how many have played or folded.
    best: int = 0
    moves: int = 0


def turn_order(dealt: TrickHand) -> TurnOrder:
    sizes = sorted({len(tiles) for tiles in dealt.allowed})

    def after(trick: _Trick) -> _Trick | Ending:
        if trick.moves + 1 < dealt.seats:
            return trick._replace(moves=trick.moves + 1)
        return _Trick(trick.held - trick.size, trick.best) if trick.held > trick.size else Ending()

    def steps(trick: _Trick) -> Iterator[Step]:
        seat = (trick.leader + trick.moves) % dealt.seats
        for size in [trick.size] if trick.moves else sizes:
            if size <= trick.held:
                yield Step("play", seat, after(trick._replace(size=size, best=seat)), size)
        if trick.moves:
            yield Step("fold", seat, after(trick), trick.size)

    return TurnOrder(_Trick(dealt.tiles.seats[0].count, 0), steps)

"""Da'er's order of turns."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from gameplay.rules.daer.dealing import sitter_of
from gameplay.rules.daer.options import HouseRules
from gameplay.rules.daer.table import STOCK
from gameplay.rules.turn_order import Ending, Step, Stock, TurnOrder


class _After(NamedTuple):
    # "idle" follows a claim that leaves its seat no card too many.
    move: Literal["deal", "discard", "draw", "claim", "idle"]
    seat: int
    # The seats that have laid four of a kind.
    fours: frozenset[int]
    # A seat that laid two long, and so keeps the first card that it takes by peng or chi.
    short: int | None = None


def turn_order(rules: HouseRules, seats: int) -> TurnOrder:
    playing = [seat for seat in range(seats) if seat != sitter_of(seats, 0)]

    def steps(state: _After) -> Iterator[Step]:
        move, seat, fours, short = state
        following = playing[(playing.index(seat) + 1) % len(playing)]
        discard = Step("discard", seat, _After("discard", seat, fours, short))
        draw = Step("draw", following, _After("draw", following, fours, short))
        if move == "deal":
            yield discard
            for each in playing:
                laid = _After(move, seat, fours | {each}, each if each in fours else short)
                yield Step("long", each, laid)
                yield Step("win", each, Ending((each,)))
        elif move in ("claim", "idle"):
            # Only the concealed cards tell for sure whether a discard is owed.
            yield from (discard, draw) if move == "claim" else (draw, discard)
        else:
            yield draw
            for each in (each for each in playing if move == "draw" or each != seat):
                zhao = _After("idle" if each in fours else "claim", each, fours | {each}, short)
                claim = _After("claim", each, fours, short)
                if each == short:
                    claim = _After("idle", each, fours)
                yield Step("win", each, Ending((each,)))
                yield Step("peng", each, claim)
                yield Step("zhao", each, zhao)
                if each in (seat, following):
                    yield Step("chi", each, claim)

    stock = Stock(STOCK - rules.dead_cards, ("draw",), "exhausted")
    return TurnOrder(_After("deal", 0, frozenset()), steps, stock)

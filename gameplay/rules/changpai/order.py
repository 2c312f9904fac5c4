"""Changpai's order of turns."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from gameplay.rules.changpai.options import HouseRules
from gameplay.rules.changpai.table import SEATS, STOCK
from gameplay.rules.turn_order import Ending, Step, Stock, TurnOrder

_SMALL = SEATS - 1


class _State(NamedTuple):
    phase: Literal["marker", "opening", "turn", "eaten", "discarded", "flipped"]
    seat: int = 0
    steals_due: int = 0
    just_stole: bool = False


def turn_order(rules: HouseRules) -> TurnOrder:
    start = _State("opening" if rules.dang == "off" else "marker")
    return TurnOrder(start, _steps, Stock(STOCK, ("flip", "steal"), "exhausted"))


def _steps(state: _State) -> Iterator[Step]:
    phase, seat, steals_due, just_stole = state
    if phase == "marker":
        yield from (Step("dang", each, _State("opening")) for each in range(SEATS))
        yield Step("redeal", None, state)
    elif phase in ("discarded", "flipped"):
        yield from _on_offer(seat, phase == "flipped")
    elif phase == "eaten":
        yield Step("discard", seat, _State("discarded", seat))
    elif steals_due:
        yield Step("steal", seat, _State(phase, seat, steals_due - 1, True), 1)
    else:
        yield from _in_turn(state)
    if just_stole:
        yield Step("zhao", seat, state._replace(just_stole=False))


def _in_turn(state: _State) -> Iterator[Step]:
    opening = state.phase == "opening"
    discarder = 0 if opening else state.seat
    yield Step("discard", discarder, _State("discarded", discarder))
    yield Step("win", discarder, Ending((discarder,)))
    for seat in range(state.seat, SEATS) if opening else [state.seat]:
        for size in (3, 4) if opening else (3,):
            yield Step("lay", seat, _State(state.phase, seat, size - 2), size)
        yield Step("hua", seat, _State(state.phase, seat, 1), 1)


def _on_offer(source: int, flipped: bool) -> Iterator[Step]:
    following = (source + 1) % SEATS
    if following == _SMALL:
        yield Step("steal", following, _State("turn", following, 0, True), 1)
    else:
        yield Step("flip", following, _State("flipped", following))
    for seat in (seat for seat in range(SEATS) if flipped or seat != source):
        yield Step("win", seat, Ending((seat,)))
        yield Step("che", seat, _State("turn", seat, 1))
        if seat in (source, following) and seat != _SMALL:
            yield Step("chi", seat, _State("eaten", seat))

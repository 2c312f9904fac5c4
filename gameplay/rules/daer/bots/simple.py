"""Simple bots: they win when they can, and keep the cards that fit together."""

from collections.abc import Sequence
from functools import lru_cache

from gameplay.rules.chance import Chance
from gameplay.rules.daer import cards
from gameplay.rules.daer.cards import GUARDS, KIND, KINDS, ONE, Kind, Pile
from gameplay.rules.daer.columns import CHI, CHI_WITH
from gameplay.rules.daer.table import TableState
from gameplay.rules.protocol import Choice, Event

_COLUMN, _PAIR, _TWO_OF_A_COLUMN = 20, 9, 6


def _groups_from(kind: Kind) -> list[tuple[Pile, int]]:
    """The whole and the begun columns whose lowest card is of this kind, with their worth."""
    worth = {2 * ONE[kind]: _PAIR}
    for column in CHI_WITH[kind]:
        worth[column.pile] = _COLUMN + column.hu
        for other in cards.kinds_in(column.pile):
            worth.setdefault(ONE[kind] + ONE[other], _TWO_OF_A_COLUMN)
    return [(pile, gain) for pile, gain in worth.items() if cards.lowest(pile) == kind]


_GROUPS = [*map(_groups_from, KINDS)]


def simple_choice(table: TableState, choices: Sequence[Choice], chance: Chance) -> Choice:
    if choices[0] and choices[0]["type"] in ("long", "win"):
        return choices[0]
    gains = [_gain(table, move) if move else 0 for move in choices]
    best = max(gains)
    return chance.pick([move for move, gain in zip(choices, gains, strict=True) if gain == best])


def _gain(table: TableState, move: Event) -> int:
    free = cards.free_cards(table.held(move["seat"]) or 0)
    card = ONE[KIND[move["card"]]]
    if move["type"] == "discard":
        return _promise(free - card)
    melds = [CHI[cards.pack(meld)] for meld in move["melds"]]
    left = free + card - sum(meld.pile for meld in melds)
    # Eating costs a discard, so it must do more than move a finished column onto the table.
    laid = sum(_COLUMN + meld.hu for meld in melds)
    return laid + _promise(left) - _promise(free) - _PAIR


@lru_cache(maxsize=1 << 16)
def _promise(free: Pile) -> int:
    """How near the free cards are to whole columns."""
    if not free:
        return 0
    kind = cards.lowest(free)
    best = _promise(free - ONE[kind])
    guarded = free | GUARDS
    for pile, gain in _GROUPS[kind]:
        # `cards.holds`, written out: this loop is most of a simulation's time.
        if guarded - pile & GUARDS == GUARDS and (found := gain + _promise(free - pile)) > best:
            best = found
    return best

"""Simple bots: they win when they can, and keep the cards that fit together."""

from collections.abc import Sequence
from functools import lru_cache

from gameplay.rules.chance import Chance
from gameplay.rules.daer import cards
from gameplay.rules.daer.cards import KIND, ONE, Pile
from gameplay.rules.daer.columns import CHI, CHI_WITH
from gameplay.rules.daer.table import TableState
from gameplay.rules.protocol import Choice, Event

_COLUMN, _PAIR, _TWO_OF_A_COLUMN = 20, 9, 6

_PARTNERS = tuple(
    sorted({other for column in columns for other in cards.kinds_in(column.pile)} - {kind})
    for kind, columns in enumerate(CHI_WITH)
)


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
    rest = free - ONE[kind]
    best = _promise(rest)
    if cards.count(rest, kind):
        best = max(best, _PAIR + _promise(rest - ONE[kind]))
    for partner in _PARTNERS[kind]:
        if cards.count(rest, partner):
            best = max(best, _TWO_OF_A_COLUMN + _promise(rest - ONE[partner]))
    for column in CHI_WITH[kind]:
        if cards.holds(free, column.pile):
            best = max(best, _COLUMN + column.hu + _promise(free - column.pile))
    return best

"""Simple bots: they win when they can, and shed the cards with no partner."""

from collections.abc import Sequence

from gameplay.rules.chance import Chance
from gameplay.rules.changpai import fouls
from gameplay.rules.changpai.cards import RED
from gameplay.rules.changpai.table import TableState
from gameplay.rules.changpai.winning import pair_off
from gameplay.rules.protocol import Choice, Event

# Moves that a bot always makes, the first of them first.
_EAGER = ("hua", "lay", "win", "che")


def simple_choice(table: TableState, choices: Sequence[Choice], chance: Chance) -> Choice:
    if table.phase == "marker":
        return chance.pick(choices)
    for kind in _EAGER:
        if eager := next((move for move in choices if move and move["type"] == kind), None):
            return eager
    gains = [_gain(table, move) if move else 0 for move in choices]
    best = max(gains)
    return chance.pick([move for move, gain in zip(choices, gains, strict=True) if gain == best])


def _gain(table: TableState, move: Event) -> int:
    seat, card = table.seats[move["seat"]], move["card"]
    if move["type"] == "zhao":
        for_che = seat.sure.count(card) == 2 and fouls.barred_from_che(table, seat, card)
        return 100 if for_che or fouls.barred_from_chi(seat, card) else -100
    rest = seat.sure.copy()
    rest.remove(move["with"] if move["type"] == "chi" else card)
    freed = len(pair_off(seat.sure)[1]) - len(pair_off(rest)[1])
    if move["type"] == "chi":
        return 10 * freed + (move["with"] in RED)
    # Red cards and pairs are where the tuo come from.
    return 10 * freed - 2 * (card in RED) - 3 * (card in rest)

"""The shuffle, and simple bots: they win when they can, and shed the cards with no partner."""

from gameplay.rules.chance import Chance
from gameplay.rules.changpai import fouls
from gameplay.rules.changpai.cards import COPIES, KINDS, RED, in_order
from gameplay.rules.changpai.table import HAND_SIZES, SEATS, TableState
from gameplay.rules.changpai.winning import pair_off
from gameplay.rules.protocol import Event

# Moves that a bot always makes, the first of them first.
_EAGER = ("hua", "lay", "win", "che")


def shuffled_cards(dealer: int, chance: Chance) -> Event:
    pack = chance.shuffled(KINDS * COPIES)
    hands = []
    for seat in range(SEATS):
        size = HAND_SIZES[(seat - dealer) % SEATS]
        hands.append(" ".join(in_order(pack[:size])))
        del pack[:size]
    return {"hands": hands, "stock": " ".join(pack)}


def bot_move(table: TableState, moves: list[Event], chance: Chance) -> Event:
    if table.phase == "marker":
        move = chance.pick(moves)
        return move | shuffled_cards(table.dealer, chance) if move["type"] == "redeal" else move
    for kind in _EAGER:
        if eager := next((move for move in moves if move["type"] == kind), None):
            return eager
    gains = [_gain(table, move) for move in moves]
    best = max(gains)
    return chance.pick([move for move, gain in zip(moves, gains, strict=True) if gain == best])


def _gain(table: TableState, move: Event) -> int:
    if move["type"] not in ("zhao", "chi", "discard"):
        return 0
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

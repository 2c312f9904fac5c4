"""The shuffle."""

from gameplay.rules.chance import Chance
from gameplay.rules.changpai.cards import COPIES, KINDS, in_order
from gameplay.rules.changpai.table import HAND_SIZES, SEATS
from gameplay.rules.protocol import Event


def shuffled_cards(dealer: int, chance: Chance) -> Event:
    pack = chance.shuffled(KINDS * COPIES)
    hands = []
    for seat in range(SEATS):
        size = HAND_SIZES[(seat - dealer) % SEATS]
        hands.append(" ".join(in_order(pack[:size])))
        del pack[:size]
    return {"hands": hands, "stock": " ".join(pack)}

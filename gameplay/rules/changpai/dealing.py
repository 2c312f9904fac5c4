"""The shuffle."""

from gameplay.rules.chance import Chance
from gameplay.rules.changpai.cards import COPIES, KINDS, in_order
from gameplay.rules.changpai.table import HAND_SIZES, SEATS
from gameplay.rules.protocol import Dealing, Event


def dealing(dealer: int) -> Dealing:
    sizes = [HAND_SIZES[(seat - dealer) % SEATS] for seat in range(SEATS)]
    return Dealing.in_turn(KINDS * COPIES, sizes)


def shuffled_cards(dealer: int, chance: Chance) -> Event:
    plan = dealing(dealer)
    pack = chance.shuffled(plan.pack)
    hands = [" ".join(in_order(hand)) for hand in plan.hands(pack)]
    return {"hands": hands, "stock": " ".join(pack[sum(HAND_SIZES) :])}

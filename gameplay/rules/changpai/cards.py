"""The 84 cards: four of each face of two dice."""

from collections.abc import Iterable

from frame.phrases import phrase
from frame.refusals import Refused
from gameplay.rules.pips.faces import PIPS

COPIES = 4
GROUP_PIPS = 14

KINDS = tuple(sorted(PIPS, key=PIPS.__getitem__))
RED = frozenset(card for card in KINDS if "1" in card or "4" in card or card == "66")
# 天地人和幺
FAN_CARDS = frozenset(("66", "11", "44", "13", "14"))
DING, FU = "12", "56"

PARTNERS = {
    card: tuple(other for other in KINDS if PIPS[card] + PIPS[other] == GROUP_PIPS)
    for card in KINDS
}

# Printed on the pictures, so the same in every language.
NAMES = dict(
    zip(
        KINDS,
        (
            *(
                "地牌",
                "丁丁",
                "和牌",
                "长二",
                "幺四",
                "拐子",
                "猫猫",
                "二四",
                "长三",
                "幺六",
                "二五",
            ),
            *("三四", "胖子", "三五", "人牌", "臭虫", "红九", "四六", "梅子", "斧头", "天牌"),
        ),
        strict=True,
    )
)

_PLACE = {card: place for place, card in enumerate(KINDS)}


def in_order(cards: Iterable[str]) -> list[str]:
    return sorted(cards, key=_PLACE.__getitem__)


def fifth_copy(card: str) -> Refused:
    cause = phrase("That makes a fifth %(card)s, and there are only four.", card=card)
    return Refused("fifth_copy", cause)

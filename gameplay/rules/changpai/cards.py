"""The 84 cards: four of each face of two dice."""

from collections.abc import Iterable

from frame.phrases import phrase
from frame.refusals import Refused
from gameplay.rules.card_text import Cards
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

NAMES = {
    "11": phrase("Earth"),
    "12": phrase("Ding"),
    "13": phrase("Harmony"),
    "22": phrase("Long Two"),
    "14": phrase("One-Four"),
    "23": phrase("Crutch"),
    "15": phrase("Cat"),
    "24": phrase("Two-Four"),
    "33": phrase("Long Three"),
    "16": phrase("One-Six"),
    "25": phrase("Two-Five"),
    "34": phrase("Three-Four"),
    "26": phrase("Stout"),
    "35": phrase("Three-Five"),
    "44": phrase("Man"),
    "36": phrase("Bug"),
    "45": phrase("Red Nine"),
    "46": phrase("Four-Six"),
    "55": phrase("Plums"),
    "56": phrase("Axe"),
    "66": phrase("Heaven"),
}
# On the pictures, and so the same in every language.
PRINTED = {
    "11": "地牌", "12": "丁丁", "13": "和牌", "22": "长二", "14": "幺四",
    "23": "拐子", "15": "猫猫", "24": "二四", "33": "长三", "16": "幺六",
    "25": "二五", "34": "三四", "26": "胖子", "35": "三五", "44": "人牌",
    "36": "臭虫", "45": "红九", "46": "四六", "55": "梅子", "56": "斧头",
    "66": "天牌",
}  # fmt: skip

_PLACE = {card: place for place, card in enumerate(KINDS)}


def in_order(cards: Iterable[str]) -> list[str]:
    return sorted(cards, key=_PLACE.__getitem__)


def fifth_copy(card: str) -> Refused:
    cause = phrase("That makes a fifth %(card)s, and there are only four.", card=Cards(card))
    return Refused("fifth_copy", cause)

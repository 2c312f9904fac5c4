"""The 32 tiles: eleven civil pairs 文, and ten military tiles 武."""

from collections.abc import Iterable, Mapping

from frame.phrases import phrase
from frame.refusals import Refused
from gameplay.rules.card_text import Cards

# Both from high to low.
CIVIL = ("66", "11", "44", "13", "55", "33", "22", "56", "46", "16", "15")
MILITARY = ("45", "36", "35", "26", "34", "25", "24", "14", "23", "12")
KINDS = CIVIL + MILITARY
SUPREME = ("24", "12")
MILITARY_PAIRS = (("45", "36"), ("35", "26"), ("34", "25"), ("14", "23"))

COPIES: Mapping[str, int] = dict.fromkeys(CIVIL, 2) | dict.fromkeys(MILITARY, 1)

NAMES = {
    "66": phrase("Heaven"),
    "11": phrase("Earth"),
    "44": phrase("Man"),
    "13": phrase("Harmony"),
    "55": phrase("Plum"),
    "33": phrase("Long Three"),
    "22": phrase("Bench"),
    "56": phrase("Axe"),
    "46": phrase("Red Head"),
    "16": phrase("Tall Seven"),
    "15": phrase("One-Five"),
    "45": phrase("Red Nine"),
    "36": phrase("Black Nine"),
    "35": phrase("Bent Eight"),
    "26": phrase("Flat Eight"),
    "34": phrase("Red Seven"),
    "25": phrase("Black Seven"),
    "24": phrase("the Six"),
    "14": phrase("Red Five"),
    "23": phrase("Black Five"),
    "12": phrase("the Three"),
}
# On the pictures, and so the same in every language.
PRINTED = {
    "66": "天牌", "11": "地牌", "44": "人牌", "13": "和牌", "55": "梅花",
    "33": "长三", "22": "板凳", "56": "斧头", "46": "红头", "16": "高脚七",
    "15": "零霖六", "45": "红九", "36": "黑九", "35": "弯八", "26": "平八",
    "34": "红七", "25": "黑七", "24": "二四", "14": "红五", "23": "黑五",
    "12": "丁三",
}  # fmt: skip

_PLACE = {tile: place for place, tile in enumerate(KINDS)}


def in_order(tiles: Iterable[str]) -> str:
    return " ".join(sorted(tiles, key=_PLACE.__getitem__))


def without(spare: Mapping[str, int], tiles: Iterable[str]) -> dict[str, int]:
    """The copies that are left once `tiles` are accounted for."""
    left = dict(spare)
    for tile in tiles:
        if tile not in left:
            cause = phrase(
                "The tile %(tile)s is left out at a table of this size.", tile=Cards(tile)
            )
            raise Refused("left_out", cause)
        if not left[tile]:
            cause = phrase(
                "That makes one %(tile)s too many: the set has only %(copies)s.",
                tile=Cards(tile),
                copies=COPIES[tile],
            )
            raise Refused("extra_copy", cause)
        left[tile] -= 1
    return left

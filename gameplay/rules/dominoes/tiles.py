"""The 32 tiles: eleven civil pairs 文, and ten military tiles 武."""

from collections.abc import Iterable, Mapping

from frame.phrases import phrase
from frame.refusals import Refused

# Both from high to low.
CIVIL = ("66", "11", "44", "13", "55", "33", "22", "56", "46", "16", "15")
MILITARY = ("45", "36", "35", "26", "34", "25", "24", "14", "23", "12")
KINDS = CIVIL + MILITARY
SUPREME = ("24", "12")
MILITARY_PAIRS = (("45", "36"), ("35", "26"), ("34", "25"), ("14", "23"))

COPIES: Mapping[str, int] = dict.fromkeys(CIVIL, 2) | dict.fromkeys(MILITARY, 1)

# Printed on the pictures and used in explanations, so the same in every language.
NAMES = dict(
    zip(
        KINDS,
        (
            *(
                "天牌",
                "地牌",
                "人牌",
                "和牌",
                "梅花",
                "长三",
                "板凳",
                "斧头",
                "红头",
                "高脚七",
                "零霖六",
            ),
            *("红九", "黑九", "弯八", "平八", "红七", "黑七", "二四", "红五", "黑五", "丁三"),
        ),
        strict=True,
    )
)

_PLACE = {tile: place for place, tile in enumerate(KINDS)}


def in_order(tiles: Iterable[str]) -> str:
    return " ".join(sorted(tiles, key=_PLACE.__getitem__))


def without(spare: Mapping[str, int], tiles: Iterable[str]) -> dict[str, int]:
    """The copies that are left once `tiles` are accounted for."""
    left = dict(spare)
    for tile in tiles:
        if tile not in left:
            cause = phrase("The tile %(tile)s is left out at a table of this size.", tile=tile)
            raise Refused("left_out", cause)
        if not left[tile]:
            cause = phrase(
                "That makes one %(tile)s too many: the set has only %(copies)s.",
                tile=tile,
                copies=COPIES[tile],
            )
            raise Refused("extra_copy", cause)
        left[tile] -= 1
    return left

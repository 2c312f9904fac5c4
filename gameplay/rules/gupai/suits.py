"""The three suits 宫, 点 and 么, and how each style lets them meet."""

from gameplay.rules.dominoes.tiles import CIVIL
from gameplay.rules.tricks.combinations import Combination, every_combination, index

_YAO_TILES = ("56", "46", "16", "15")
# From low to high, where suits do meet.
_SUITS = ("yao", "dian", "gong", "supreme")
_ABOVE_ANY_RANK = 100


def _suit(combination: Combination) -> str:
    if combination.form in ("family", "supreme"):
        return combination.form
    tile = combination.tiles[0]
    if tile in _YAO_TILES:
        return "yao"
    return "gong" if tile in CIVIL else "dian"


COMBINATIONS = {
    "guandianyao": index(each._replace(suit=_suit(each)) for each in every_combination()),
    # One ladder for singles and one for pairs, on which a whole suit stands above another.
    "changde": index(
        each._replace(rank=each.rank + _ABOVE_ANY_RANK * _SUITS.index(_suit(each)))
        for each in every_combination()
        if each.form != "family"
    ),
}

"""How two tiles rank."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations_with_replacement, product
from typing import Any, NamedTuple

from frame.phrases import Phrase, phrase
from gameplay.rules.dominoes.tiles import CIVIL, KINDS, MILITARY, MILITARY_PAIRS, NAMES, SUPREME
from gameplay.rules.options import Options
from gameplay.rules.pips.faces import PIPS
from gameplay.rules.verdicts import Explanation, Group

SPECIALS = ("wong", "gong", "gaojiu")
# From low to high.
CLASSES = ("points", "gaojiu", "gong", "wong", "pair")

# From high to low. The tiles of one step rank alike.
_STEPS = (*((tile,) for tile in CIVIL), *MILITARY_PAIRS, SUPREME)
_GROUPED_STEPS = (*_STEPS[:4], CIVIL[4:7], CIVIL[7:], MILITARY)
_PARTNERS: dict[str, dict[str, tuple[str, ...]]] = {
    "wong": {"66": ("45", "36"), "11": ("45", "36")},
    "gong": {"66": ("35", "26", "44"), "11": ("35", "26", "44")},
    "gaojiu": {"66": ("25",), "11": ("16",)},
}
_SPECIAL_NAMES = {
    ("wong", "66"): phrase("Heaven wong"),
    ("wong", "11"): phrase("Earth wong"),
    ("gong", "66"): phrase("Heaven gong"),
    ("gong", "11"): phrase("Earth gong"),
    ("gaojiu", "66"): phrase("Heaven high nine"),
    ("gaojiu", "11"): phrase("Earth high nine"),
}
_ABOVE_ANY_TILE = 20
_ABOVE_ANY_POINTS = 1000


class Rank(NamedTuple):
    # The better tile first.
    tiles: tuple[str, str]
    cards: str
    kind: str
    strength: int
    points: int | None = None

    @property
    def name(self) -> Phrase:
        high = self.tiles[0]
        if self.tiles == SUPREME:
            return phrase("The supreme")
        if self.kind == "pair" and high in CIVIL:
            return phrase("%(tile)s pair", tile=NAMES[high])
        if self.kind == "pair":
            return phrase("Mixed pair of %(pips)ss", pips=PIPS[high])
        if self.kind in SPECIALS:
            return _SPECIAL_NAMES[self.kind, high]
        if not self.points:
            return phrase("Zero")
        return phrase("%(points)s with %(tile)s", points=self.points, tile=NAMES[high])

    def group(self) -> Group:
        return Group(self.name, self.cards)

    def as_json(self) -> dict[str, Any]:
        points = {} if self.points is None else {"points": self.points}
        return {"class": self.kind, "strength": self.strength, **points}

    def explain(self) -> Explanation:
        order = phrase("From high to low: pairs, wongs, gongs, high nines, then points, 9 to 0.")
        if self.points is None:
            return Explanation([self.group()], (), [order])
        steps = [phrase("The last digit of the pips is %(points)s.", points=self.points)]
        if self.tiles[1] in SUPREME or self.tiles[0] in SUPREME:
            steps.append(phrase("The Six and the Three count 3 or 6, whichever is better."))
        if self.points:
            steps.append(phrase("Between equal points, the hand with the best tile is higher."))
        else:
            steps.append(phrase("All zeros are equal."))
        return Explanation([self.group()], (), [*steps, order])


Ranks = dict[tuple[str, str], Rank]


def ranks_under(options: Options) -> Ranks:
    """The rank of every two tiles, in either order."""
    return _ranks(tuple(options["specials"]), options["grouped"])


def ways_to_set(ranks: Ranks, tiles: Sequence[str]) -> list[tuple[Rank, Rank]]:
    """The different ways to halve four tiles, each with its high half first."""
    a, b, c, d = tiles
    ways = {
        frozenset((ranks[one], ranks[other])): high_first(ranks[one], ranks[other])
        for one, other in (((a, b), (c, d)), ((a, c), (b, d)), ((a, d), (b, c)))
    }
    return list(ways.values())


def high_first(one: Rank, other: Rank) -> tuple[Rank, Rank]:
    return (one, other) if one.strength >= other.strength else (other, one)


@cache
def _ranks(specials: tuple[str, ...], grouped: bool) -> Ranks:
    steps = _GROUPED_STEPS if grouped else _STEPS
    height = {tile: len(steps) - place for place, step in enumerate(steps) for tile in step}
    ranks = {}
    for one, other in combinations_with_replacement(KINDS, 2):
        # The 24 is listed above the fives, but ranks below them here.
        high, low = (other, one) if height[other] > height[one] else (one, other)
        ranks[one, other] = ranks[other, one] = _rank(high, low, height[high], specials)
    return ranks


def _rank(high: str, low: str, height: int, specials: tuple[str, ...]) -> Rank:
    def ranked(kind: str, within: int, points: int | None = None) -> Rank:
        strength = CLASSES.index(kind) * _ABOVE_ANY_POINTS + within
        return Rank((high, low), f"{high} {low}", kind, strength, points)

    if (high, low) == SUPREME:
        return ranked("pair", _ABOVE_ANY_TILE)
    if high == low or (high, low) in MILITARY_PAIRS:
        return ranked("pair", height)
    for kind in specials:
        if low in _PARTNERS[kind].get(high, ()):
            return ranked(kind, height)
    counts = [(3, 6) if tile in SUPREME else (PIPS[tile],) for tile in (high, low)]
    points = max(sum(pips) % 10 for pips in product(*counts))
    return ranked("points", points * _ABOVE_ANY_TILE + height if points else 0, points)

"""What may be led, and what beats it. Each game sorts these into its own suits."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, NamedTuple

from gameplay.rules.dominoes.tiles import CIVIL, MILITARY, MILITARY_PAIRS, SUPREME
from gameplay.rules.pips.faces import PIPS

Form = Literal["single", "pair", "family", "supreme"]

# Each of the four highest civil tiles has a military pair as its family.
_FAMILIES = tuple(zip(CIVIL, MILITARY_PAIRS, strict=False))


class Combination(NamedTuple):
    tiles: tuple[str, ...]
    form: Form
    rank: int
    # Combinations of one size meet only within a suit.
    suit: str = ""

    @property
    def civil_tiles(self) -> int:
        return sum(tile in CIVIL for tile in self.tiles)

    def beats(self, other: "Combination") -> bool:
        return (
            self.suit == other.suit
            and self.rank > other.rank
            and len(self.tiles) == len(other.tiles)
        )


# By their tiles, sorted as text.
Combinations = Mapping[tuple[str, ...], Combination]


def index(combinations: Iterable[Combination]) -> Combinations:
    return {tuple(sorted(each.tiles)): each for each in combinations}


def every_combination() -> Iterator[Combination]:
    """From small to large, and without suits."""
    for tile in (*CIVIL, *MILITARY):
        yield Combination((tile,), "single", _rank(tile))
    for pair in (*((tile, tile) for tile in CIVIL), *MILITARY_PAIRS):
        yield Combination(pair, "pair", _rank(pair[0]))
    yield Combination(SUPREME, "supreme", 0)
    for civil_count, military_count in ((1, 1), (2, 1), (1, 2), (2, 2)):
        for head, pair in _FAMILIES:
            for military in [pair] if military_count == 2 else [(tile,) for tile in pair]:
                yield Combination((head,) * civil_count + military, "family", _rank(head))


def _rank(tile: str) -> int:
    return len(CIVIL) - CIVIL.index(tile) if tile in CIVIL else PIPS[tile]

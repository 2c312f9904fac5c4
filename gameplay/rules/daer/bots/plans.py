"""Every way in which free cards could still become the columns that a hand lacks.

No card enters a hand, so each column must be whole already, or lack the one card that a claim
brings. A plan is a choice of such parts. The cards that it leaves over are its discards.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from gameplay.rules.daer import cards
from gameplay.rules.daer.cards import GUARDS, KINDS, ONE, Kind, Pile
from gameplay.rules.daer.columns import CHI, KAN, PAIR, PENG, ZHAO, Column, concealed_sets
from gameplay.rules.daer.winning import COLUMNS

# A plan is packed into 64 bits, with the number of a part in each byte.
WIDTH = 8
Plans = NDArray[np.intp]


class Part(NamedTuple):
    column: Column | None
    # The free cards that it uses, and the card that it lacks.
    used: Pile = 0
    lacks: Kind | None = None


def _ways_to(column: Column, whole: bool = True) -> list[Part]:
    lacking = [Part(column, column.pile - ONE[kind], kind) for kind in cards.kinds_in(column.pile)]
    return [Part(column, column.pile), *lacking] if whole else lacking


PARTS = (
    Part(None),
    *(part for column in (*CHI.values(), *PAIR) for part in _ways_to(column)),
    *(part for column in PENG for part in _ways_to(column, whole=False)),
    # The three alike are not free cards.
    *(Part(ZHAO[kind], 0, kind) for kind in KINDS),
)
_ZHAO_PART = len(PARTS) - len(KINDS)


class _Shape(NamedTuple):
    """The parts that differ only in the card that they lack."""

    used: Pile
    lacking: int
    pairs: int
    hu: int
    parts: tuple[int, ...]


def hu_gained(part: Part) -> int:
    if part.column is None:
        return 0
    return part.column.hu - (KAN[part.lacks or 0].hu if part.column.is_four else 0)


def _shape_of(number: int) -> tuple[Pile, int, int, int]:
    part = PARTS[number]
    return part.used, int(part.lacks is not None), int(part.column in PAIR), hu_gained(part)


_SHAPES = [
    _Shape(*shape, tuple(numbers))
    for shape, numbers in groupby(sorted(range(1, _ZHAO_PART), key=_shape_of), _shape_of)
]
_STARTING_AT = [[each for each in _SHAPES if cards.lowest(each.used) == kind] for kind in KINDS]


def plans_for(held: Pile, laid: tuple[Column, ...], lacking: int, least_hu: int) -> list[int]:
    """The plans that lack exactly so many cards, and reach so many hu."""
    free, sets = cards.free_cards(held), concealed_sets(held)
    columns = COLUMNS - len(laid) - len(sets)
    short = max(0, least_hu - sum(column.hu for column in laid + sets))
    if any(column.is_four for column in laid + sets):
        return list(_plans(free, columns, lacking, 1, short))
    found = list(_plans(free, columns, lacking, 0, short))
    for part in (_ZHAO_PART + cards.lowest(kan.pile) for kan in sets):
        rest = _plans(free, columns, lacking - 1, 1, max(0, short - hu_gained(PARTS[part])))
        found += [plan << 8 | part for plan in rest]
    return found


def unpacked(plans: list[int]) -> Plans:
    """A column for each plan, of the numbers of its parts."""
    return np.array(plans, "<u8").view(np.uint8).reshape(-1, WIDTH).T.astype(np.intp, order="C")


@lru_cache(maxsize=1 << 14)
def _plans(free: Pile, columns: int, lacking: int, pairs: int, short: int) -> tuple[int, ...]:
    if columns <= 0:
        return () if columns or lacking or pairs or short else (0,)
    found: list[int] = []
    for rest, size, made, lacks, paired, hu, parts in _openings(free):
        left, lacks, paired = columns - made, lacking - lacks, pairs - paired
        if paired < 0 or not 0 <= lacks <= left or size < 3 * left - lacks - paired:
            continue
        if short > hu and short > hu + _most_hu(rest & _SCORING, rest & ~_SCORING & _TWOS):
            continue
        if after := _plans(rest, left, lacks, paired, short - hu if short > hu else 0):
            shift = 8 * made
            found += [plan << shift | part for part in parts for plan in after]
    return tuple(found)


# The kinds that score in a run, and the bit that shows two copies of any kind.
_SCORING = 0xFF * cards.pack("一二三七十壹贰叁柒拾")
_TWOS = 2 * cards.EACH


@lru_cache(maxsize=1 << 14)
def _most_hu(scoring: Pile, pairs: Pile) -> int:
    if pairs:
        return _most_hu(scoring, 0) + sum(PENG[kind].hu for kind in cards.kinds_in(pairs))
    ways = _openings(scoring)
    return max((hu + _most_hu(rest, 0) for rest, _, _, _, _, hu, _ in ways), default=0)


@lru_cache(maxsize=1 << 12)
def _openings(free: Pile) -> list[tuple[Pile, int, int, int, int, int, Sequence[int]]]:
    """Each way to be done with the lowest kind, by no part, one, or two.

    It gives the cards left and their number; then the columns, lacking cards, pairs and hu that
    those parts count for; and the parts.
    """
    if not free:
        return []
    kind, guarded = cards.lowest(free), free | GUARDS
    others, size = ~(0xFF * ONE[kind]), cards.size
    shapes = [each for each in _STARTING_AT[kind] if guarded - each.used & GUARDS == GUARDS]
    ways = [(free & others, size(free & others), 0, 0, 0, 0, cast(Sequence[int], [0]))]
    for place, (used, lacking, pairs, hu, parts) in enumerate(shapes):
        rest = free - used
        ways.append((rest & others, size(rest & others), 1, lacking, pairs, hu, parts))
        # A second copy takes a shape from here on, so that no plan is found twice.
        for second in shapes[place:] if rest & ~others else ():
            if guarded - used - second.used & GUARDS == GUARDS:
                both = [
                    one << 8 | other
                    for one in parts
                    for other in second.parts
                    if second.parts != parts or one <= other
                ]
                left, counts = rest - second.used, (lacking + second.lacking, pairs + second.pairs)
                ways.append((left, size(left), 2, *counts, hu + second.hu, both))
    return ways

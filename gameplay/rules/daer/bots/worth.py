"""What a plan would be worth, for thousands at once.

It knows the patterns that a player can aim for. A hand that waits is valued by the rules proper.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gameplay.rules.daer import cards
from gameplay.rules.daer.bots.beliefs import Figures
from gameplay.rules.daer.bots.plans import PARTS, Plans, hu_gained
from gameplay.rules.daer.columns import Column
from gameplay.rules.daer.options import HouseRules
from gameplay.rules.daer.patterns import MINGTANG, TIERS, by_hu
from gameplay.rules.daer.score import Win
from gameplay.rules.daer.winning import LEAST_KAI

Counts = NDArray[np.int64]
_MOST_HU = 256


class Traits(NamedTuple):
    """Of all seven columns. Each adds up from column to column, in a byte of its own."""

    hu: Counts
    reds: Counts
    red_columns: Counts
    scoring_runs: Counts
    runs: Counts
    dealt_sets: Counts
    big: Counts


def _packed(column: Column) -> int:
    traits = (
        column.hu,
        column.reds,
        column.reds > 0,
        column.kind == "chi" and column.hu > 0,
        column.kind == "chi",
        column.kind in ("kan", "long", "zhao"),
        sum(cards.is_big(cards.KIND[card]) for card in column.cards),
    )
    return int.from_bytes(bytes(traits), "little")


def _added_by(part_number: int) -> int:
    part = PARTS[part_number]
    if part.column is None:
        return 0
    if not part.column.is_four:
        return _packed(part.column)
    # A zhao adds one card to a kan that is counted already.
    card = part.lacks or 0
    return hu_gained(part) + (cards.is_red(card) << 8) + (cards.is_big(card) << 48)


_OF_PART = np.array([*map(_added_by, range(len(PARTS)))], "<i8")
_KAI = {name: pattern.factor for name, pattern in MINGTANG.items()}
_KAI_BY_HU = np.array([_KAI.get(by_hu(hu) or "", 1) for hu in range(_MOST_HU)], float)


def _kai_by_reds(reds: int, columns: int, scoring_runs: int) -> int:
    name = {
        0: "wu",
        1: "zhenzhu" if scoring_runs else "jiazhu",
        3: {1: "zhengpian", 3: "sanpian"}.get(columns),
        4: {1: "zhaoyin", 4: "sanyin", 2: "lanyin" if scoring_runs else None}.get(columns),
    }.get(reds, "shisan_taibao" if reds >= 13 else "hong" if reds >= 10 else None)
    spread = {6: "hua", 7: "biandijin"}.get(columns)
    qing = "qing" if reds and not scoring_runs else None
    return _KAI.get(name or "", 1) * _KAI.get(spread or "", 1) * _KAI.get(qing or "", 1)


_KAI_BY_REDS = np.fromfunction(np.vectorize(_kai_by_reds, [float]), (25, 8, 8), dtype=int)
_TIER_FACTOR = np.array([TIERS["wu"].factor, *[1] * 9, *[TIERS["hong"].factor] * 15], float)
_SISTERS = {kind: _KAI[f"zimei_{kind}"] for kind in ("peng", "kan", "zhao", "long")}


def traits_of(plans: Plans, settled: Sequence[Column]) -> Traits:
    packed = _OF_PART[plans].sum(0) + sum(map(_packed, settled))
    return Traits(*(packed >> 8 * byte & 0xFF for byte in range(len(Traits._fields))))


def values_of(rules: HouseRules, traits: Traits, settled: Sequence[Column]) -> Figures:
    """0 where the columns would be no win."""
    enough = traits.hu >= rules.min_hu
    if rules.scoring == "tiers":
        values: Figures = _plain_values(rules)[traits.hu] * _TIER_FACTOR[traits.reds] * enough
        return values
    kai = _KAI_BY_HU[traits.hu] * _KAI_BY_REDS[traits.reds, traits.red_columns, traits.scoring_runs]
    kai *= np.where(traits.dealt_sets, 1, _KAI["piao"]) * _sisters(settled)
    kai *= np.where(traits.big >= 18, _KAI["shibada"], 1)
    kai *= np.where(traits.big <= 3, _KAI["shibaxin"], 1)
    kai *= np.where(traits.runs, 1, _KAI["qizhusan"])
    capped: Figures = np.minimum(kai, rules.cap or np.inf) * (enough & (kai >= LEAST_KAI))
    return capped


def _sisters(settled: Sequence[Column]) -> int:
    sets = {cards.lowest(each.pile): each.kind for each in settled if each.kind in _SISTERS}
    factor = 1
    for card, kind in sets.items():
        if not cards.is_big(card) and sets.get(cards.other_case(card)) == kind:
            factor *= _SISTERS[kind]
    return factor


@lru_cache(maxsize=16)
def _plain_values(rules: HouseRules) -> Figures:
    return np.array([Win.of(rules, (), hu, ()).value for hu in range(_MOST_HU)], float)

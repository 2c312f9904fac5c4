"""A win's score, and its explanation."""

from collections.abc import Iterable, Iterator
from math import prod
from typing import Any, NamedTuple

from frame.phrases import Phrase, phrase
from gameplay.rules.daer.columns import Column
from gameplay.rules.daer.options import HouseRules
from gameplay.rules.daer.patterns import HUA_HONG_QING_PIAO_QIA, PATTERNS
from gameplay.rules.verdicts import Explanation

TOP_TIER = 5


def tier_value(tier: int, multiplier: int) -> int:
    return (tier + 1) * multiplier


def tell_tier_value(tier: int, multiplier: int) -> Phrase:
    return phrase(
        "Value: (%(tier)s + 1) × %(multiplier)s = %(value)s.",
        tier=tier,
        multiplier=multiplier,
        value=tier_value(tier, multiplier),
    )


class Win(NamedTuple):
    rules: HouseRules
    columns: tuple[Column, ...]
    hu: int
    patterns: tuple[str, ...]
    multiplier: int
    declared: int | None = None

    @classmethod
    def of(
        cls, rules: HouseRules, columns: tuple[Column, ...], hu: int, patterns: Iterable[str]
    ) -> "Win":
        found = tuple(sorted(patterns))
        known = PATTERNS[rules.scoring]
        return cls(rules, columns, hu, found, prod(known[name].factor for name in found))

    @property
    def figure(self) -> int:
        """What the winner ought to call: the tier, or the capped kai."""
        if self.rules.scoring == "tiers":
            return min(max((self.hu - 1) // 10, 1), TOP_TIER)
        return min(self.multiplier, self.rules.cap or self.multiplier)

    @property
    def overcalled(self) -> bool:
        return self.declared is not None and self.declared > self.figure

    @property
    def value(self) -> int:
        if self.overcalled:
            return 0
        figure = self.declared or self.figure
        return tier_value(figure, self.multiplier) if self.rules.scoring == "tiers" else figure

    def as_json(self) -> dict[str, Any]:
        return {
            "hu": self.hu,
            "patterns": list(self.patterns),
            "multiplier": self.multiplier,
            "value": self.value,
            "columns": [
                {"kind": column.kind, "cards": column.cards, "hu": column.hu}
                for column in self.columns
            ],
        }

    def explain(self) -> Explanation:
        groups = [column.group() for column in self.columns]
        known = PATTERNS[self.rules.scoring]
        return Explanation(groups, [known[name] for name in self.patterns], list(self._steps()))

    def _steps(self) -> Iterator[Phrase]:
        tiers = self.rules.scoring == "tiers"
        if len(self.columns) < 7:
            yield phrase("Three long, or five sets, win on the deal. Only the sets count.")
        if HUA_HONG_QING_PIAO_QIA.issubset(self.patterns):
            yield phrase("These five together are 花红青飘恰, the five-pattern win.")
        if tiers:
            yield phrase("%(hu)s hu in all: tier %(tier)s.", hu=self.hu, tier=self.figure)
        else:
            yield phrase("%(hu)s hu in all, and %(kai)s kai.", hu=self.hu, kai=self.multiplier)
            if self.figure < self.multiplier:
                yield phrase("The cap is %(cap)s kai.", cap=self.figure)
        if self.overcalled:
            yield phrase(
                "The winner called %(called)s, which is too high: nobody scores.",
                called=self.declared,
            )
            return
        if self.declared and self.declared < self.figure:
            yield phrase(
                "The winner called %(called)s, which is too low: the call counts.",
                called=self.declared,
            )
        if tiers:
            yield tell_tier_value(self.declared or self.figure, self.multiplier)
        else:
            yield phrase("Value: %(value)s.", value=self.value)

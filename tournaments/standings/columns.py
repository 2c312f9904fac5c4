"""The figures that a table of standings shows, each with the decimal places that it needs."""

from collections.abc import Sequence
from typing import NamedTuple

from frame.numbers import decimal, places_for, signed
from frame.phrases import Phrase
from scoring.standings import CRITERIA
from scoring.tallies import Tally
from tournaments.domain.regulations import Regulations
from tournaments.ranking.standings import Standing


class Column(NamedTuple):
    name: str
    places: int

    @property
    def label(self) -> Phrase:
        return CRITERIA[self.name]

    def of(self, tally: Tally) -> str:
        write = signed if self.name == "hand_points" else decimal
        return write(getattr(tally, self.name), self.places)


def figures_of(rules: Regulations) -> list[str]:
    """Match points, hand points, and then the other criteria that are figures."""
    chosen = dict.fromkeys(["match_points", "hand_points", *rules.criteria])
    return [name for name in chosen if name != "lots"]


def columns_of(rules: Regulations, rows: Sequence[Standing]) -> list[Column]:
    return [
        Column(name, places_for([getattr(row.tally, name) for row in rows]))
        for name in figures_of(rules)
    ]

"""The `steady` and `strong` bots' answers."""

from collections.abc import Sequence
from functools import cache

from gameplay.rules.daer.bots.estimating import Estimate, Model, estimates
from gameplay.rules.daer.bots.network import loaded
from gameplay.rules.daer.bots.reasons import with_reasons
from gameplay.rules.daer.bots.weights import WEIGHTS
from gameplay.rules.daer.table import TableState
from gameplay.rules.protocol import Advice, Choice

# What the networks agree on can still be out by this share of a usual win.
_LEAST_ERROR = {"tiers": 0.1, "mingtang": 0.4}


def advise(table: TableState, seat: int, choices: Sequence[Choice], strong: bool) -> list[Advice]:
    scoring = table.rules.scoring
    return _rounded(scoring, estimates(_model(scoring), table, seat, choices, strong))


def explain(table: TableState, seat: int, choices: Sequence[Choice], strong: bool) -> list[Advice]:
    scoring = table.rules.scoring
    found = estimates(_model(scoring), table, seat, choices, strong)
    return with_reasons(_model(scoring), table, seat, found, _rounded(scoring, found))


def _rounded(scoring: str, found: Sequence[Estimate]) -> list[Advice]:
    return [
        Advice(
            each.choice,
            round(each.points, 2),
            round(each.win, 3),
            round(_LEAST_ERROR[scoring] + float((found[0].spread - each.spread).std()), 2),
        )
        for each in found
    ]


@cache
def _model(scoring: str) -> Model:
    return Model(*map(loaded, WEIGHTS[scoring]))

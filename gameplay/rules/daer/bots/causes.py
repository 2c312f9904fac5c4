"""Why one choice is worth more than another: the difference in their points, by its causes."""

from typing import Literal, NamedTuple

import numpy as np

from gameplay.rules.daer.bots import features
from gameplay.rules.daer.bots.estimating import (
    RUNS_GIVEN,
    SETS_GIVEN,
    Estimate,
    Model,
    prospects_of,
)

# The discard may win for a rival; or give one a peng or zhao; or give the next seat a chi.
# Then the seat's own chance of winning, what a win pays, and what losing costs.
Cause = Literal["danger", "sets", "runs", "speed", "value", "defence"]


class _Prospect(NamedTuple):
    """Once the discard has passed."""

    win: float
    gain: float
    loss: float

    @property
    def points(self) -> float:
        return self.gain - self.loss

    @property
    def if_won(self) -> float:
        return self.gain / self.win

    @property
    def if_lost(self) -> float:
        return self.loss / (1 - self.win)


def causes_of(model: Model, better: Estimate, worse: Estimate) -> dict[Cause, float]:
    """The greatest first. They add up to the difference."""
    assert better.line
    assert worse.line
    # The worse choice again, as if its card gave away only what the better one's does.
    inputs = np.array([better.inputs, worse.inputs, worse.inputs, worse.inputs])
    inputs[2:, SETS_GIVEN] = better.inputs[SETS_GIVEN]
    inputs[3:, RUNS_GIVEN] = better.inputs[RUNS_GIVEN]
    lines = (better.line, *[worse.line] * 3)
    scale = np.array([features.value_of(line.outlook) for line in lines])
    figures = prospects_of(model.prospects, inputs, scale).mean(1).T.tolist()
    good, bad, without_sets, without_either = (_Prospect(*row) for row in figures)
    win = (good.win + without_either.win) / 2
    stake = sum(each.if_won + each.if_lost for each in (good, without_either)) / 2
    shares: dict[Cause, float] = {
        "danger": (better.points - good.points) - (worse.points - bad.points),
        "sets": without_sets.points - bad.points,
        "runs": without_either.points - without_sets.points,
        "speed": (good.win - without_either.win) * stake,
        "value": win * (good.if_won - without_either.if_won),
        "defence": (1 - win) * (without_either.if_lost - good.if_lost),
    }
    return dict(sorted(shares.items(), key=lambda share: -share[1]))

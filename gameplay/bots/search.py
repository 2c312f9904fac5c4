"""Weighing choices by playing each out in the same guesses at the unseen cards."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from gameplay.rules.chance import Chance
from gameplay.rules.protocol import Advice, Choice, Lookahead, PlayedOut

# Each round has an equal share of the play-outs, and drops the worse half of the choices.
_ROUNDS = 3
_FEWEST_GUESSES = 2
# A move that is forced needs figures, but no precise ones.
_LEAST_SHARED_BY = 3


class _Lead(NamedTuple):
    """In points, over the favourite in the same guesses."""

    mean: float
    error: float

    @property
    def hoped(self) -> float:
        return self.mean + self.error

    @property
    def trusted(self) -> float:
        """The best of many choices is likely to have been lucky."""
        return max(self.mean - self.error, 0) if self.mean > 0 else self.mean


def search(
    lookahead: Lookahead, choices: Sequence[Choice], play_outs: int, chance: Chance
) -> list[Advice]:
    """Every choice, best first."""
    favourite = lookahead.favourite()
    choices = sorted(choices, key=lambda each: each != favourite)
    results: list[list[PlayedOut]] = [[] for _ in choices]
    others = list(range(1, len(choices)))
    for _ in range(_ROUNDS):
        alive = (0, *others)
        guesses = play_outs // _ROUNDS // max(len(alive), _LEAST_SHARED_BY)
        for _ in range(max(guesses, _FEWEST_GUESSES)):
            play_out = lookahead.guess(chance)
            for each in alive:
                results[each].append(play_out(choices[each]))
        others.sort(key=lambda each: -_lead(results[each], results[0]).hoped)
        del others[(len(others) + 1) // 2 :]
    usual = fmean(result.points for result in results[0])
    leads = [_lead(each, results[0]) for each in results]
    # A choice that was dropped had too few play-outs to come first.
    most = max(leads[each].trusted for each in alive)
    gains = [min(lead.trusted, most) for lead in leads]
    ranked = sorted(range(len(choices)), key=lambda each: (-gains[each], -len(results[each])))
    return [
        Advice(
            choices[each],
            round(usual + gains[each], 2),
            round(fmean(result.win for result in results[each]), 3),
            round(2 * _lead(results[each], results[ranked[0]]).error, 2),
        )
        for each in ranked
    ]


def _lead(results: Sequence[PlayedOut], others: Sequence[PlayedOut]) -> _Lead:
    gains = [one.points - other.points for one, other in zip(results, others, strict=False)]
    mean = fmean(gains)
    variance = sum((gain - mean) ** 2 for gain in gains) / (len(gains) - 1)
    return _Lead(mean, (variance / len(gains)) ** 0.5)

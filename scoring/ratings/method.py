"""How one match moves its players' ratings."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from scoring.placement import places

START = 1500
# With fewer rated matches, a rating is provisional.
ESTABLISHED = 10

# Not openskill's default, Plackett-Luce, which gives two who tie for first what it gives the third.
# `beta`, the luck of one match, is set above the doubt about a newcomer: the deal decides much.
_MODEL = BradleyTerryFull(mu=START, sigma=150, beta=200, tau=5)


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    matches: int = 0

    @property
    def rating(self) -> int:
        return round(self.mu)

    @property
    def provisional(self) -> bool:
        return self.matches < ESTABLISHED


def after_match(skills: Sequence[Skill], totals: Sequence[int]) -> list[Skill]:
    """For two or more players. Only their order counts, not the margin."""
    teams = [[_MODEL.rating(skill.mu, skill.sigma)] for skill in skills]
    rated = _MODEL.rate(teams, ranks=[*places(totals)])
    return [
        Skill(new.mu, new.sigma, old.matches + 1) for old, (new,) in zip(skills, rated, strict=True)
    ]

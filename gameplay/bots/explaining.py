"""Advice for a person. A bot that only plays has no need of the reasons."""

from collections.abc import Sequence

from gameplay.bots.levels import advise
from gameplay.rules.chance import Chance
from gameplay.rules.protocol import Advice, Observation


def explain(seen: Observation, level: str, chance: Chance) -> Sequence[Advice]:
    """As `advise`, with reasons in a game that has a coach."""
    coach = seen.rules.game.coach
    if coach and level != "simple" and seen.choices():
        return coach.explain(seen, level == "strong")
    return advise(seen, level, chance)

"""The three levels of bot, and the advice that each gives."""

from collections.abc import Sequence

from frame.phrases import phrase
from gameplay.bots.search import search
from gameplay.rules.chance import Chance
from gameplay.rules.protocol import Advice, Bot, Choice, Observation

LEVELS = {
    "simple": phrase("Simple"),
    "steady": phrase("Steady"),
    "strong": phrase("Strong"),
}
# `strong` has so many times the play-outs of `steady`.
_STEADY_SAVES = 5


def advise(seen: Observation, level: str, chance: Chance) -> Sequence[Advice]:
    """Every choice that the seat has, best first."""
    game, choices = seen.rules.game, seen.choices()
    if choices and level != "simple":
        if estimated := game.estimate(seen, level == "strong"):
            return estimated
        if lookahead := game.lookahead(seen):
            play_outs = lookahead.play_outs // (1 if level == "strong" else _STEADY_SAVES)
            return search(lookahead, choices, play_outs, chance)
    if len(choices) < 2:
        return [*map(Advice, choices)]
    chosen = game.simple_choice(seen, chance)
    return [Advice(each) for each in sorted(choices, key=lambda each: each != chosen)]


def bot_at(level: str) -> Bot:
    def choose(seen: Observation, chance: Chance) -> Choice:
        return advise(seen, level, chance)[0].move

    return choose

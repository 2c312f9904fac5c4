"""The search for a day's puzzle. It rests on nothing but the game and the day."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import count
from typing import NamedTuple

from gameplay.bots.explaining import explain
from gameplay.bots.levels import advise, bot_at
from gameplay.rules.chance import Chance
from gameplay.rules.observation import HandInPlay, observation_of
from gameplay.rules.protocol import Advice, Choice, Event, Observation, Rules
from gameplay.rules.registry import rules_for
from gameplay.rules.simulation import next_event

FEWEST_CHOICES = 5
# In points. The best card leads every other by the estimate's error and this much more.
MARGIN = 0.4
# So that there are laid and dead cards to go by.
FEWEST_MOVES = 6


class Puzzle(NamedTuple):
    seat: int
    # As that seat has seen them.
    events: Sequence[Event]
    # Every choice with its reason, best first.
    advice: Sequence[Advice]


def puzzle_of(game_id: str, seats: int, day: date) -> Puzzle:
    chance = Chance(f"puzzle {game_id} {day.isoformat()}")
    decisions = _decisions(rules_for(game_id, None, seats), chance)
    seen = next(each for each in decisions if _is_a_puzzle(each, chance))
    return Puzzle(seen.seat, seen.events, explain(seen, "strong", chance))


def _decisions(rules: Rules, chance: Chance) -> Iterator[Observation]:
    """Each turn to play a card, in hand after hand between `steady` bots."""
    game, bots = rules.game, [bot_at("steady")] * rules.seats
    for number in count():
        deal = game.shuffle(rules.options, rules.seats, number % rules.seats, chance)
        play = HandInPlay(rules, [deal])
        while not play.hand.over:
            for seat in play.hand.to_act() if len(play.events) > FEWEST_MOVES else ():
                choices = play.hand.choices(seat)
                are_cards = all(each and each["type"] in game.moves_from_hand for each in choices)
                if are_cards and len(choices) >= FEWEST_CHOICES:
                    yield play.observe(seat)
            play.apply(next_event(play, chance, bots))


def _is_a_puzzle(seen: Observation, chance: Chance) -> bool:
    """One card is clearly best, a second bot agrees, and the rules of thumb miss it."""
    best, *others = advise(seen, "strong", chance)
    leads = ((best.points or 0) - (each.points or 0) - each.error for each in others)
    return (
        round(min(leads), 2) >= MARGIN
        and advise(seen, "steady", chance)[0].move == best.move
        and advise(seen, "simple", chance)[0].move != best.move
        and _leaves_waiting(seen, best.move)
    )


def _leaves_waiting(seen: Observation, move: Choice) -> bool:
    """The reason can then name the cards that win, which a reader can count for themselves."""
    assert move
    after = observation_of(seen.rules, [*seen.events, move], seen.seat)
    return bool(after.hand.view({seen.seat}).seats[seen.seat].waiting)

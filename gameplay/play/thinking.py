"""A bot's choice, from arguments that can be sent to a child process."""

import secrets
from collections.abc import Sequence

from gameplay.bots.levels import bot_at
from gameplay.rules.chance import Chance
from gameplay.rules.observation import observation_of
from gameplay.rules.protocol import Choice, Event
from gameplay.rules.registry import rules_for


def choice_of_bot(
    game: str, options: object, seats: int, events: Sequence[Event], seat: int, level: str
) -> Choice:
    seen = observation_of(rules_for(game, options, seats), events, seat)
    return bot_at(level)(seen, Chance(secrets.token_hex(16)))

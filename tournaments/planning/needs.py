"""What an organizer has to plan with, and its limits. Pure."""

from datetime import time
from decimal import Decimal
from typing import NamedTuple

from frame.phrases import phrase
from frame.refusals import Refused, require_within
from gameplay.rules.protocol import Game
from gameplay.rules.registry import game_named, rules_for, usual_seats
from tournaments.domain.regulations import MOST_ENTRIES
from tournaments.setup.timing import HOUR, Hours

MOST_HOURS = 16
MOST_DAYS = 7
MOST_VOLUNTEERS = MOST_ENTRIES
LONGEST_HAND = 30
USUAL_START = time(9)
MIDNIGHT = 24 * HOUR


class Needs(NamedTuple):
    game: Game
    players: int
    volunteers: int
    hours: Hours
    table_size: int
    minutes_a_hand: int


def needs_from(
    game: str,
    players: int,
    hours: Decimal,
    volunteers: int,
    start: time = USUAL_START,
    days: int = 1,
    table_size: int | None = None,
    minutes_a_hand: int | None = None,
) -> Needs:
    played = game_named(game)
    if table_size is not None:
        rules_for(game, {}, table_size)
    fewest = table_size or min(played.seats)
    require_within("bad_plan", phrase("Number of players"), players, fewest, MOST_ENTRIES)
    require_within("bad_plan", phrase("Number of volunteers"), volunteers, 0, MOST_VOLUNTEERS)
    require_within("bad_plan", phrase("Number of days"), days, 1, MOST_DAYS)
    require_within("bad_plan", phrase("Minutes that a hand takes"), minutes_a_hand, 1, LONGEST_HAND)
    if not 0 < hours <= MOST_HOURS:
        cause = phrase(
            "Give the hours of one day: above 0, and at most %(limit)s.", limit=MOST_HOURS
        )
        raise Refused("bad_plan", cause)
    given = Hours(start.hour * HOUR + start.minute, int(hours * HOUR), days)
    if given.end > MIDNIGHT:
        cause = phrase("That would run past midnight. Start earlier, or give fewer hours.")
        raise Refused("bad_plan", cause)
    seats = table_size or max(n for n in played.seats if n <= min(players, usual_seats(played)))
    return Needs(played, players, volunteers, given, seats, minutes_a_hand or played.minutes_a_hand)

"""What a host chooses for a table among friends, and its limits."""

from datetime import timedelta
from typing import NamedTuple

from gameplay.rules.options import Options

USUAL_HANDS, MOST_HANDS = 4, 48
USUAL_BOTS = "steady"
# For each account: those that are waiting, and those that are being played.
MOST_TABLES = 3
ROOM_LASTS = timedelta(hours=2)
# So that its link can still say what became of it.
DEAD_ROOM_STAYS = timedelta(days=1)
# For a phone that went to sleep in the waiting room.
FIRST_DEAL_WAITS_SECONDS = 120
LONGEST_GUEST_NAME = 20
# The same in both languages, since a name is stored once.
BOT_NAME = "机器人 Bot"


class Setup(NamedTuple):
    """Each is a field of `Room`."""

    game: str
    options: Options
    seats: int
    hands: int
    seconds: int
    bots: str
    counts: bool

"""Drawing tables for those who are free: how large, who waits, and who sits with whom."""

from collections import Counter
from collections.abc import Collection, Sequence
from uuid import UUID

from gameplay.rules.chance import Chance
from tournaments.draws.drawing import draw
from tournaments.draws.field import table_sizes
from tournaments.draws.request import Player, Request

# Two make a poor table, so they get one only if that is the club's size, or nobody else is free.
_SMALLEST_SHORT_TABLE = 3


def sizes_for(players: int, usual: int, allowed: Collection[int]) -> list[int]:
    """The usual size, or one seat more or fewer where that leaves fewer people waiting."""
    plans = [
        table_sizes(players, size, size - 1 in allowed and size > _SMALLEST_SHORT_TABLE)
        for size in (usual, usual + 1)
        if size in allowed
    ]
    return max(plans, key=sum) or ([players] if players in allowed else [])


def seat(
    free: Sequence[UUID], played: Sequence[Sequence[UUID]], sizes: Sequence[int], seed: str
) -> list[list[UUID]]:
    """Those who have sat at the most of tonight's tables wait. The others meet anew if they can."""
    if not sizes:
        return []
    chance, tables = Chance(seed), Counter(person for table in played for person in table)
    due = sorted(chance.shuffled(free), key=tables.__getitem__)[: sum(sizes)]
    request = Request(
        method="swiss",
        table_size=max(sizes),
        seed=seed,
        # A Swiss draw seats neighbours together, so their order is left to chance.
        players=[Player(str(person)) for person in chance.shuffled(due)],
        played=[[*map(str, dict.fromkeys(table))] for table in played],
    )
    drawn = sorted(draw(request)[0].tables, key=len, reverse=True)
    return [[*map(UUID, table)] for table in drawn]

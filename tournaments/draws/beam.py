"""Tables of neighbours in the standings, found by a beam search from one end."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from heapq import nsmallest
from operator import itemgetter
from typing import NamedTuple

from tournaments.draws.field import Tables
from tournaments.draws.meetings import Meetings

# A unit of `Meetings` outweighs any spread.
FAULT = 1 << 32
# Linear enough to keep the mean spread low, and square enough that no one table pays for it.
_LINEAR = 24
_TABLES_A_STATE = 20
_FURTHEST = 96


def spread_cost(spread: int) -> int:
    return spread * (spread + _LINEAR)


class _State(NamedTuple):
    """Everybody above `top` is seated, and so is `top + i` if bit i of `taken` is set."""

    promise: int
    cost: int
    top: int
    taken: int
    table: tuple[int, ...]
    before: "_State | None"


def neighbours(
    players: Sequence[int],
    size: int,
    meetings: Meetings,
    width: int,
    report: Callable[[int], None] | None = None,
) -> Tables:
    """`players` go down or up the standings, and fill their tables. `width` states are kept."""
    count = len(players)
    # Bit i of `avoids[a]`: the player i places below `a` is no free partner.
    avoids = [
        sum(1 << i for i, b in enumerate(players[at : at + _FURTHEST]) if meetings.costs[a][b])
        for at, a in enumerate(players)
    ]

    @lru_cache(maxsize=1 << 16)
    def owed(taken: int) -> int:
        """The least that the gaps will add to later tables, so that states compare fairly."""
        free = [i for i in range(taken.bit_length() + size) if not taken >> i & 1]
        tables = zip(free[::size], free[size - 1 :: size], strict=False)
        return sum(spread_cost(last - first) - spread_cost(size - 1) for first, last in tables)

    beam = [_State(0, 0, 0, 0, (), None)]
    for done in range(count // size):
        if report:
            report(done)
        reached: dict[tuple[int, int], _State] = {}
        for state in beam:
            top = state.top
            options = _clean_tables(avoids, top, state.taken, size)
            faults = 0
            if not options:
                faults, table = _least_bad(players, meetings, state, size)
                options = [(table, sum(1 << i for i in table))]
            for table, bits in options:
                spread = abs(players[top + table[-1]] - players[top])
                cost = state.cost + spread_cost(spread) + faults * FAULT
                taken = state.taken | bits
                passed = (~taken & taken + 1).bit_length() - 1
                key = top + passed, taken >> passed
                if key not in reached or cost < reached[key].cost:
                    reached[key] = _State(cost + owed(key[1]), cost, *key, table, state)
        beam = nsmallest(width, reached.values(), key=itemgetter(0))
    return [[players[at] for at in table] for table in _tables_of(beam[0])][::-1]


def _tables_of(state: _State) -> Iterator[list[int]]:
    while state.before:
        yield [state.before.top + offset for offset in state.table]
        state = state.before


def _clean_tables(
    avoids: list[int], top: int, taken: int, size: int
) -> list[tuple[tuple[int, ...], int]]:
    """The narrowest tables for `top` that cost nothing: as offsets from `top`, and as bits."""
    found: list[tuple[tuple[int, ...], int]] = []
    # Unfinished tables, each with the players that it can't take.
    begun: list[tuple[tuple[int, ...], int, int]] = [((0,), 1, avoids[top])]
    barred = taken | avoids[top]
    for offset in range(1, min(_FURTHEST, len(avoids) - top)):
        bit = 1 << offset
        if barred & bit:
            continue
        more = avoids[top + offset] << offset
        for table, bits, closed in begun[:]:
            if closed & bit:
                continue
            if len(table) == size - 1:
                found.append(((*table, offset), bits | bit))
            else:
                begun.append(((*table, offset), bits | bit, closed | more))
        if len(found) >= _TABLES_A_STATE:
            break
        if len(begun) > 4 * _TABLES_A_STATE:
            if found:
                break
            begun = sorted(begun, key=lambda each: -len(each[0]))[: 2 * _TABLES_A_STATE]
    return found


def _least_bad(
    players: Sequence[int], meetings: Meetings, state: _State, size: int
) -> tuple[int, tuple[int, ...]]:
    free = (i for i in range(1, len(players) - state.top) if not state.taken >> i & 1)
    near = {players[state.top + i]: i for i, _ in zip(free, range(4 * size), strict=False)}
    table = filled([players[state.top]], list(near), size, meetings)
    return meetings.of_table(table), (0, *sorted(near[player] for player in table[1:]))


def filled(begun: Sequence[int], nearest: list[int], size: int, meetings: Meetings) -> list[int]:
    """Complete a table with the cheapest players, who are taken out of `nearest`."""
    table = list(begun)
    while len(table) < size:
        table.append(min(nearest, key=lambda p: sum(map(meetings.costs[p].__getitem__, table))))
        nearest.remove(table[-1])
    return table

"""The order of seats at each table, so that everybody has each seat equally often."""

from collections import deque
from functools import cache
from itertools import combinations

from gameplay.rules.chance import Chance
from tournaments.draws.field import Field, Table, Tables


def balance_seats(field: Field, rounds: list[Tables], chance: Chance) -> None:
    """Reorder the tables in place. With full tables and no history, counts end within 1."""
    used = [list(counts) for counts in field.seats]
    tables = [table for drawn in rounds for table in drawn]
    for table in tables:
        waiting = chance.shuffled(table)
        table[:] = _best_order(waiting, used) if len(rounds) == 1 else _quick_order(waiting, used)
        for seat, player in enumerate(table):
            used[player][seat] += 1
    seat_pairs = list(combinations(range(field.table_size), 2))
    while len(rounds) > 1 and sum(_level(tables, used, *pair) for pair in seat_pairs):
        pass


def _quick_order(waiting: Table, used: list[list[int]]) -> Table:
    order = []
    for seat in range(len(waiting)):
        order.append(min(waiting, key=lambda p: used[p][seat] - min(used[p][seat:])))
        waiting.remove(order[-1])
    return order


def _best_order(players: Table, used: list[list[int]]) -> Table:
    @cache
    def seated(waiting: tuple[int, ...]) -> tuple[int, Table]:
        seat = len(players) - len(waiting)
        options = []
        for at, player in enumerate(waiting):
            cost, rest = seated(waiting[:at] + waiting[at + 1 :])
            # Squared, so that two players take a seat a second time before one takes it a third.
            surplus = used[player][seat] - min(used[player])
            options.append((cost + surplus**2, [player, *rest]))
        return min(options, key=lambda option: option[0], default=(0, []))

    return seated(tuple(players))[1]


def _level(tables: Tables, used: list[list[int]], one: int, other: int) -> bool:
    """Even out two seats, and say whether anything changed.

    A player who has had one seat too often trades it for the other at some table. That leaves a
    neighbour with too many, who trades at another table, and so on to somebody who had too few.
    """
    if all(abs(counts[one] - counts[other]) < 2 for counts in used):
        return False
    changed = False
    for more, fewer in ((one, other), (other, one)):
        holds: list[Tables] = [[] for _ in used]
        for table in tables:
            if len(table) > other:
                holds[table[more]].append(table)
        lead = [counts[more] - counts[fewer] for counts in used]
        stuck: set[int] = set()
        for player in sorted(range(len(used)), key=lead.__getitem__, reverse=True):
            while lead[player] > 1 and (chain := _chain(player, holds, lead, fewer, stuck)):
                changed = True
                for table in chain:
                    giver, taker = table[more], table[fewer]
                    # By identity: the same players may sit the same way in another round.
                    holds[giver] = [each for each in holds[giver] if each is not table]
                    holds[taker].append(table)
                    table[more], table[fewer] = taker, giver
                    for each, step in ((giver, -1), (taker, 1)):
                        used[each][more] += step
                        used[each][fewer] -= step
                        lead[each] += 2 * step
    return changed


def _chain(start: int, holds: list[Tables], lead: list[int], fewer: int, stuck: set[int]) -> Tables:
    """The shortest run of tables from `start` to a player who gains by the trade."""
    came: dict[int, tuple[int, Table]] = {}
    queue = deque([start])
    while queue:
        giver = queue.popleft()
        for table in holds[giver]:
            taker = table[fewer]
            if taker == start or taker in came or taker in stuck:
                continue
            came[taker] = giver, table
            if lead[taker] < lead[start] - 2:
                chain = []
                while taker != start:
                    taker, table = came[taker]
                    chain.append(table)
                return chain
            queue.append(taker)
    # Nobody reached from here can take more, so later chains need not look there again.
    stuck.update(came)
    return []

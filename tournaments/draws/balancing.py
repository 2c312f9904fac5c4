"""Share out two seats evenly by chains of trades. Groups use it too, with clubs for players."""

from collections import deque

from tournaments.draws.field import Table, Tables


def even_out(tables: Tables, used: list[list[int]], one: int, other: int) -> bool:
    """Even out the seats `one` < `other`, whose counts are `used`, and say if anything changed.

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

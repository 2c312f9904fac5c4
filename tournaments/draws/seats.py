"""The order of seats at each table, so that everybody has each seat equally often."""

from functools import cache
from itertools import combinations

from gameplay.rules.chance import Chance
from tournaments.draws.balancing import even_out
from tournaments.draws.field import Field, Table, Tables

# Short tables or a history can leave the trades stuck, so a small draw starts again a few times.
_MOST_TRIES, _SEATS_TRIED = 30, 20_000


def balance_seats(field: Field, rounds: list[Tables], chance: Chance) -> None:
    """Reorder the tables in place. With full tables and no history, counts end within 1."""
    tries = min(_MOST_TRIES, _SEATS_TRIED // (field.count * len(rounds))) if len(rounds) > 1 else 1
    results = []
    for _ in range(max(tries, 1)):
        spreads = sorted(
            (max(used) - min(used) for used in _seat(field, rounds, chance)), reverse=True
        )
        if spreads[0] <= 1:
            return
        results.append((spreads, [[list(table) for table in tables] for tables in rounds]))
    rounds[:] = min(results)[1]


def _seat(field: Field, rounds: list[Tables], chance: Chance) -> list[list[int]]:
    """One try, giving how often each player then has each seat."""
    used = [list(counts) for counts in field.seats]
    tables = [table for drawn in rounds for table in drawn]
    for table in tables:
        waiting = chance.shuffled(table)
        table[:] = _best_order(waiting, used) if len(rounds) == 1 else _quick_order(waiting, used)
        for seat, player in enumerate(table):
            used[player][seat] += 1
    seat_pairs = list(combinations(range(field.table_size), 2))
    while len(rounds) > 1 and sum(even_out(tables, used, *pair) for pair in seat_pairs):
        pass
    return used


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

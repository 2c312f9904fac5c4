"""One round drawn from a seed, avoiding repeats where it can."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations, pairwise, permutations
from typing import NamedTuple

from gameplay.rules.chance import Chance

METHOD = "lots"
# Raised whenever the same request could give other tables.
REVISION = 1

_TRIES_A_PLAYER = 400

Table = Sequence[str]


class Round(NamedTuple):
    tables: Sequence[Table]
    byes: Sequence[str]


def draw_round(
    players: Sequence[str],
    table_size: int,
    allowed: Collection[int],
    earlier: Sequence[Round],
    seed: str,
) -> Round:
    """`allowed` lists the table sizes that the game can be played at."""
    chance = Chance(f"{seed}/{len(earlier) + 1}")
    sizes = table_sizes(len(players), table_size, allowed)
    byes = Counter(player for past in earlier for player in past.byes)
    short = Counter(
        player for table in _tables(earlier) if len(table) < table_size for player in table
    )
    # Those who have been put out least come last, where the short tables and the byes are.
    order = sorted(chance.shuffled(players), key=lambda p: (-byes[p] - short[p], -byes[p]))
    bounds = [sum(sizes[:count]) for count in range(len(sizes) + 1)]
    tables = [order[start:end] for start, end in pairwise(bounds)]
    met = _meetings(_tables(earlier))
    _part_acquaintances(tables, met, byes + short, chance)
    seats = Counter(
        (player, seat) for table in _tables(earlier) for seat, player in enumerate(table)
    )
    return Round([_seated(table, seats, chance) for table in tables], order[bounds[-1] :])


def table_sizes(players: int, size: int, allowed: Collection[int]) -> list[int]:
    """Full tables, then tables one short if that seats everybody. Whoever is left has a bye."""
    full, left = divmod(players, size)
    short = size - left
    if not left:
        return [size] * full
    if size - 1 in allowed and short <= full + 1:
        return [size] * (full + 1 - short) + [size - 1] * short
    return [size] * full + ([left] if left in allowed else [])


def repeats_in(drawn: Round, earlier: Sequence[Round]) -> int:
    """The pairs in this round that have met before."""
    met = _meetings(_tables(earlier))
    return sum(met[pair] > 0 for pair in _meetings(iter(drawn.tables))) // 2


def _tables(rounds: Sequence[Round]) -> Iterator[Table]:
    return (table for past in rounds for table in past.tables)


def _meetings(tables: Iterator[Table]) -> Counter[tuple[str, str]]:
    return Counter(pair for table in tables for pair in permutations(table, 2))


def _part_acquaintances(
    tables: list[list[str]], met: Counter[tuple[str, str]], put_out: Counter[str], chance: Chance
) -> None:
    """Swap players between tables while that adds no repeat. It stops on a count, not a clock."""

    def cost(table: list[str]) -> int:
        return sum(met[pair] for pair in combinations(table, 2))

    costs = [cost(table) for table in tables]
    total = sum(costs)
    for _ in range(_TRIES_A_PLAYER * sum(map(len, tables))):
        if not total or len(tables) < 2:
            return
        a, b = chance.below(len(tables)), chance.below(len(tables))
        if a == b or not costs[a]:
            continue
        one, other = tables[a], tables[b]
        i, j = chance.below(len(one)), chance.below(len(other))
        if len(one) != len(other) and put_out[one[i]] != put_out[other[j]]:
            continue
        one[i], other[j] = other[j], one[i]
        change = cost(one) + cost(other) - costs[a] - costs[b]
        if change > 0:
            one[i], other[j] = other[j], one[i]
        else:
            costs[a], costs[b] = cost(one), cost(other)
            total += change


def _seated(table: list[str], seats: Counter[tuple[str, int]], chance: Chance) -> list[str]:
    """Each seat in turn goes to whoever has had it least."""
    waiting, seated = chance.shuffled(table), []
    for seat in range(len(table)):
        player = min(waiting, key=lambda each: seats[each, seat])
        waiting.remove(player)
        seated.append(player)
    return seated

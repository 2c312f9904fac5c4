"""Moving seeds within a bracket, so that players from one group meet as late as can be."""

from collections import Counter
from collections.abc import Hashable, Sequence

from tournaments.draws.brackets import Bracket, Source

# A round and a table in it, both counted from 1.
_Table = tuple[int, int]
# Each seed is tried in the places of its neighbours: in a large field, of fewer.
_SWAPS_A_PASS, _MOST_PASSES = 512, 6
# Once a seed could be at more tables than this, it is too early to say whom they meet.
_MOST_TABLES = 4


def separate_groups(bracket: Bracket, groups: Sequence[Hashable]) -> Bracket:
    """`groups` has each seed's, best seed first. Nobody gains or loses a bye by a swap.

    Swaps are between those of the same place in their groups. Others are made only to avoid a
    meeting in the first round.
    """
    paths = _paths(bracket)
    seen: Counter[Hashable] = Counter()
    places = []
    for group in groups:
        seen[group] += 1
        places.append(seen[group])
    # The seed whose place in the bracket each one has, counted from 0.
    spots = list(range(len(groups)))
    at_table = Counter((group, table) for at, group in enumerate(groups) for table in paths[at])

    def swap(one: int, other: int) -> list[int]:
        """How many more pairs of group-mates could then meet, round by round."""
        change = [0] * len(bracket)
        for seed, spot in ((one, spots[other]), (other, spots[one])):
            for table in paths[spots[seed]]:
                at_table[groups[seed], table] -= 1
                change[table[0] - 1] -= at_table[groups[seed], table]
            for table in paths[spot]:
                change[table[0] - 1] += at_table[groups[seed], table]
                at_table[groups[seed], table] += 1
            spots[seed] = spot
        return change

    def improve(seed: int, same_place: bool) -> bool:
        first_round = paths[spots[seed]][0][0]
        if all(at_table[groups[seed], t] == 1 for t in paths[spots[seed]] if t[0] < len(bracket)):
            return False
        for gap in range(1, min(_SWAPS_A_PASS // len(groups) + 2, len(groups))):
            for other in (seed + gap, seed - gap):
                if (
                    0 <= other < len(groups)
                    and (places[other] == places[seed]) == same_place
                    and paths[spots[other]][0][0] == first_round
                ):
                    change = swap(seed, other)[: None if same_place else 1]
                    if change < [0] * len(change):
                        return True
                    swap(seed, other)
        return False

    lowest_first = range(len(groups))[::-1]
    for _ in range(_MOST_PASSES):
        if not any(sum(improve(seed, same) for seed in lowest_first) for same in (True, False)):
            break
    seed_at = {spot + 1: Source(seed=seed) for seed, spot in enumerate(spots, 1)}
    return [[[seed_at.get(s.seed or 0, s) for s in t] for t in tables] for tables in bracket]


def _paths(bracket: Bracket) -> dict[int, list[_Table]]:
    """For each seed, counted from 0, the tables at which they could play, earliest first."""
    feeds: dict[tuple[int | None, int | None], set[_Table]] = {}
    firsts: dict[int, _Table] = {}
    for number, tables in enumerate(bracket, 1):
        for slot, sources in enumerate(tables, 1):
            for source in sources:
                if source.seed:
                    firsts[source.seed - 1] = number, slot
                else:
                    feeds.setdefault((source.round, source.table), set()).add((number, slot))
    paths: dict[int, list[_Table]] = {}
    for seed, first in firsts.items():
        paths[seed], tables_next = [], {first}
        while 0 < len(tables_next) <= _MOST_TABLES:
            paths[seed] += sorted(tables_next)
            tables_next = {later for table in tables_next for later in feeds.get(table, ())}
    return paths

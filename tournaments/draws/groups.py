"""Groups of equal strength, with team-mates spread over them."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from frame.phrases import phrase
from frame.refusals import Refused
from tournaments.draws.request import Player

_MOST_PASSES = 8
# Far-off swaps in a very wide band would cost time, and more strength than they are worth.
_FURTHEST_SWAP = 32


def split_into_groups(
    players_by_seed: Sequence[Player], groups: int, table_size: int
) -> list[list[str]]:
    """Each group's ids, best seed first. Group 1 has the top seed."""
    if not 1 <= groups <= len(players_by_seed) // 2:
        cause = phrase(
            "%(players)s players can't make %(groups)s groups of two or more.",
            players=len(players_by_seed),
            groups=groups,
        )
        raise Refused("bad_value", cause)
    bands = snake(_group_sizes(len(players_by_seed), groups, table_size))
    group_of = [group for band in bands for group in band]
    _spread_clubs([each.club for each in players_by_seed], group_of, [len(b) for b in bands])
    members: list[list[str]] = [[] for _ in range(groups)]
    for player, group in zip(players_by_seed, group_of, strict=True):
        members[group].append(player.id)
    return members


def snake(sizes: Sequence[int]) -> list[list[int]]:
    """For each band of seeds, where its seeds go: there and back again, until all are full."""
    bands = [[at for at, size in enumerate(sizes) if size > band] for band in range(max(sizes))]
    return [band[::-1] if number % 2 else band for number, band in enumerate(bands)]


def _group_sizes(players: int, groups: int, table_size: int) -> list[int]:
    """Only one group is left with an incomplete table, unless some group would have no table."""
    unit = table_size if players // table_size >= groups else 1
    units, left = divmod(players, unit)
    each, larger = divmod(units, groups)
    sizes = [unit * (each + (group < larger)) for group in range(groups)]
    sizes[larger] += left
    return sizes


def _spread_clubs(clubs: Sequence[str | None], group_of: list[int], bands: Sequence[int]) -> None:
    mates = Counter(zip(clubs, group_of, strict=True))

    def eased(seed: int, to: int) -> int:
        club = clubs[seed]
        return mates[club, group_of[seed]] - 1 - mates[club, to] if club else 0

    swaps, start = [], 0
    for width in bands:
        seeds = range(start, start + width)
        # The top band stays, so that each group is headed by the seed of its own number.
        if start:
            swaps += [(a, b) for a, b in combinations(seeds, 2) if b - a <= _FURTHEST_SWAP]
        start += width
    # The nearest and the lowest seeds first: those swaps change the groups' strength least.
    swaps = sorted(
        (s for s in swaps if clubs[s[0]] != clubs[s[1]]), key=lambda s: (s[1] - s[0], -s[0])
    )

    def swap(a: int, b: int) -> None:
        for seed, to in ((a, group_of[b]), (b, group_of[a])):
            mates[clubs[seed], group_of[seed]] -= 1
            mates[clubs[seed], to] += 1
            group_of[seed] = to

    def settle(least: int) -> int:
        total = 0
        for a, b in swaps:
            one, other = eased(a, group_of[b]), eased(b, group_of[a])
            if one + other >= least and max(one, other) > 0:
                swap(a, b)
                total += one + other
        return total

    for _ in range(_MOST_PASSES):
        while settle(1):
            pass
        # A swap that only hands a clash on may let the next swap end it.
        before = list(group_of), mates.copy()
        if not settle(0) + settle(1):
            group_of[:], mates = before
            return

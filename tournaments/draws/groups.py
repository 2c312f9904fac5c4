"""Groups of equal strength, with team-mates spread over them."""

from collections.abc import Sequence
from itertools import islice

from frame.phrases import phrase
from frame.refusals import Refused
from tournaments.draws.balancing import even_out
from tournaments.draws.field import Tables
from tournaments.draws.request import Player

# Pairs of groups tried for one club, before it is left as it is.
_TRIES = 16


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
    seeds = iter(range(len(players_by_seed)))
    bands = [
        [seed for _, seed in sorted(zip(band, seeds, strict=False))]
        for band in snake(_group_sizes(len(players_by_seed), groups, table_size))
    ]
    # A player without a club is a club of one.
    numbers: dict[str | int, int] = {}
    club_of = [
        numbers.setdefault(p.club or at, len(numbers)) for at, p in enumerate(players_by_seed)
    ]
    bands = _spread_clubs(bands, club_of, groups)
    members = sorted(
        [band[group] for band in bands if group < len(band)] for group in range(groups)
    )
    return [[players_by_seed[seed].id for seed in group] for group in members]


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


def _spread_clubs(bands: Tables, club_of: Sequence[int], groups: int) -> Tables:
    """`bands[b][g]` is the seed of band b in group g. Trade until each club is evenly spread."""
    clubs = [[club_of[seed] for seed in band] for band in bands]
    counts = [[0] * groups for _ in range(max(club_of) + 1)]
    for band in clubs:
        for group, club in enumerate(band):
            counts[club][group] += 1

    def eased(members: list[int]) -> bool:
        most = max(members)
        crowded = (group for group in range(groups) if members[group] == most > 1)
        pairs = ((a, b) for a in crowded for b in range(groups) if members[b] < most - 1)
        # The lowest bands first: those trades change the groups' strength least.
        return any(even_out(clubs[::-1], counts, *sorted(pair)) for pair in islice(pairs, _TRIES))

    while sum(map(eased, counts)):
        pass
    spread = []
    for band, wanted in zip(bands, clubs, strict=True):
        moving = [seed for seed, club in zip(band, wanted, strict=True) if club_of[seed] != club]
        spread.append(list(band))
        for group, club in enumerate(wanted):
            if club_of[band[group]] != club:
                spread[-1][group] = next(seed for seed in moving if club_of[seed] == club)
                moving.remove(spread[-1][group])
    return spread

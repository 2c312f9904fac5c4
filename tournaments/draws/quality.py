"""How good a draw is. It judges a seating made by hand in the same way."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

import msgspec

from tournaments.draws.request import Player, Round

Table = Sequence[str]


class Quality(msgspec.Struct, frozen=True):
    """The counts count every meeting; the lists name each pair once, in the players' order."""

    repeats: int
    repeated_pairs: list[tuple[str, str]]
    club_meetings: int
    clashes: list[tuple[str, str]]
    seat_spread: int


def assess(players: Sequence[Player], played: Sequence[Table], rounds: Sequence[Round]) -> Quality:
    """Repeats and clashes are those that `rounds` add. Seats are counted over `played` too."""
    tables = [table for drawn in rounds for table in drawn.tables]
    ids = list(dict.fromkeys([*(each.id for each in players), *(p for t in tables for p in t)]))
    place = {player: at for at, player in enumerate(ids)}
    club = {place[each.id]: each.club for each in players if each.club}
    before, now = set(_pairs(played, place)), Counter(_pairs(tables, place))
    repeats = {pair: n for pair, count in now.items() if (n := count - (pair not in before))}
    clashes = {(a, b): count for (a, b), count in now.items() if club.get(a, a) == club.get(b, b)}
    return Quality(
        repeats=sum(repeats.values()),
        repeated_pairs=[(ids[a], ids[b]) for a, b in sorted(repeats)],
        club_meetings=sum(clashes.values()),
        clashes=[(ids[a], ids[b]) for a, b in sorted(clashes)],
        seat_spread=_seat_spread(ids, [*played, *tables]),
    )


def _pairs(tables: Sequence[Table], place: dict[str, int]) -> Iterator[tuple[int, int]]:
    for table in tables:
        yield from combinations(sorted(place[player] for player in table if player in place), 2)


def _seat_spread(ids: Sequence[str], tables: Sequence[Table]) -> int:
    seats = max(map(len, tables), default=1) or 1
    used = {player: [0] * seats for player in ids}
    for table in tables:
        for seat, player in enumerate(table):
            if player in used:
                used[player][seat] += 1
    return max((max(counts) - min(counts) for counts in used.values()), default=0)

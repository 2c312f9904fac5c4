"""Assign players to the positions of a design, so that those who should not meet don't."""

from collections.abc import Iterator
from itertools import permutations

from gameplay.rules.chance import Chance
from tournaments.draws.designs import longest_design, row_design
from tournaments.draws.field import Field, Tables
from tournaments.draws.rotation import fixed_tables

_SWAPS_A_PLAYER, _MOST_SWAPS = 300, 30_000


def designed(field: Field, rounds: int, chance: Chance) -> Iterator[list[Tables]]:
    """Openings without repeats, which may be shorter than `rounds`.

    One empty seat is a position too. It meets nobody twice, so the short tables, or the
    byes at tables of two, go round fairly. Two empty seats would not share them out.
    """
    size = max(field.sizes, default=0)
    if not size or field.played or any(field.byes):
        return
    empty = -field.count % size
    if empty > 1 or field.count - sum(field.sizes) != (empty if size == 2 else 0):
        return
    positions = field.count + empty
    fixed = fixed_tables(field, list(field.fixed))
    if len(fixed) < len(field.fixed):
        return
    apart = [group for group in (list(field.fixed), *field.clubs) if len(group) > 1]
    if apart and (design := row_design(positions, size, rounds)):
        yield from _filled(field, design, _in_rows(apart, positions, size, chance), chance)
    design = longest_design(positions, size, rounds)
    player_at = chance.shuffled(range(positions))
    if apart:
        _part_groups(design, player_at, apart, chance)
    # When everybody has met everybody, going round again spreads the repeats evenly.
    if len(design) * (size - 1) == positions - 1:
        while len(design) < rounds:
            again = chance.shuffled(range(positions)) if size > 2 else range(positions)
            lap = design[: min((positions - 1) // (size - 1), rounds - len(design))]
            design += [[[again[at] for at in table] for table in tables] for tables in lap]
    yield from _filled(field, design, player_at, chance)


def _filled(
    field: Field, design: list[Tables], player_at: list[int], chance: Chance
) -> Iterator[list[Tables]]:
    """The design with players in it, unless two fixed players would meet."""
    rounds = []
    for planned in design:
        tables = [
            [player_at[at] for at in table if player_at[at] < field.count] for table in planned
        ]
        if any(sum(player in field.fixed for player in table) > 1 for table in tables):
            return
        rounds.append(chance.shuffled(table for table in tables if len(table) > 1))
    yield rounds


def _in_rows(apart: list[list[int]], positions: int, size: int, chance: Chance) -> list[int]:
    """Each group inside one row, as far as they fit: the largest first, into the emptiest row."""
    rows: list[list[int]] = [[] for _ in range(size)]
    length, placed = positions // size, set[int]()
    for group in sorted(chance.shuffled(apart), key=len, reverse=True):
        row = min(rows, key=len)
        members = [player for player in group if player not in placed][: length - len(row)]
        row += members
        placed.update(members)
    rest = iter(chance.shuffled(player for player in range(positions) if player not in placed))
    for row in rows:
        row += [next(rest) for _ in range(length - len(row))]
    return [player for row in rows for player in chance.shuffled(row)]


def _part_groups(
    design: list[Tables], player_at: list[int], apart: list[list[int]], chance: Chance
) -> None:
    """Swap positions while that brings no more members of a group together."""
    meets: list[set[int]] = [set() for _ in player_at]
    for tables in design:
        for table in tables:
            for a, b in permutations(table, 2):
                meets[a].add(b)
    position_of = {player: position for position, player in enumerate(player_at)}
    positions = [{position_of[player] for player in group} for group in apart]
    groups_of: dict[int, list[set[int]]] = {}
    for group, held in zip(apart, positions, strict=True):
        for player in group:
            groups_of.setdefault(player, []).append(held)

    def clashes(position: int) -> int:
        return sum(len(meets[position] & held) for held in groups_of.get(player_at[position], ()))

    def swap(a: int, b: int) -> None:
        for position in (a, b):
            for held in groups_of.get(player_at[position], ()):
                held.symmetric_difference_update((a, b))
        player_at[a], player_at[b] = player_at[b], player_at[a]

    left = sum(map(clashes, range(len(player_at)))) // 2
    for _ in range(min(_SWAPS_A_PLAYER * len(player_at), _MOST_SWAPS)):
        if not left:
            return
        a, b = chance.below(len(player_at)), chance.below(len(player_at))
        before = clashes(a) + clashes(b)
        swap(a, b)
        if (change := clashes(a) + clashes(b) - before) > 0:
            swap(a, b)
        else:
            left += change

"""Give the players their parts in a design, so that those who should not meet don't."""

from collections.abc import Iterator
from itertools import permutations

from gameplay.rules.chance import Chance
from tournaments.draws.designs import longest_design, row_design
from tournaments.draws.field import Field, Tables
from tournaments.draws.turns import fixed_tables

_SWAPS_A_PLAYER, _MOST_SWAPS = 300, 30_000


def designed(field: Field, rounds: int, chance: Chance) -> Iterator[list[Tables]]:
    """Openings without repeats, which may be shorter than `rounds`.

    One empty seat is a part in the design too. It meets nobody twice, so the short tables, or the
    byes at tables of two, go round fairly. Two empty seats would not share them out.
    """
    size = max(field.sizes, default=0)
    if not size or field.played or any(field.byes):
        return
    empty = -field.count % size
    if empty > 1 or field.count - sum(field.sizes) != (empty if size == 2 else 0):
        return
    parts = field.count + empty
    fixed = fixed_tables(field, list(field.fixed))
    if len(fixed) < len(field.fixed):
        return
    apart = [group for group in (list(field.fixed), *field.clubs) if len(group) > 1]
    if apart and (design := row_design(parts, size, rounds)):
        yield from _cast(field, design, _in_rows(apart, parts, size, chance), chance)
    design = longest_design(parts, size, rounds)
    cast = chance.shuffled(range(parts))
    if apart:
        _recast(design, cast, apart, chance)
    # When everybody has met everybody, going round again spreads the repeats evenly.
    if len(design) * (size - 1) == parts - 1:
        while len(design) < rounds:
            again = chance.shuffled(range(parts)) if size > 2 else range(parts)
            lap = design[: min((parts - 1) // (size - 1), rounds - len(design))]
            design += [[[again[part] for part in table] for table in tables] for tables in lap]
    yield from _cast(field, design, cast, chance)


def _cast(
    field: Field, design: list[Tables], cast: list[int], chance: Chance
) -> Iterator[list[Tables]]:
    """The design with players in it, unless two fixed players would meet."""
    rounds = []
    for parts in design:
        tables = [[cast[part] for part in table if cast[part] < field.count] for table in parts]
        if any(sum(player in field.fixed for player in table) > 1 for table in tables):
            return
        rounds.append(chance.shuffled(table for table in tables if len(table) > 1))
    yield rounds


def _in_rows(apart: list[list[int]], parts: int, size: int, chance: Chance) -> list[int]:
    """Each group inside one row, as far as they fit: the largest first, into the emptiest row."""
    rows: list[list[int]] = [[] for _ in range(size)]
    length, placed = parts // size, set[int]()
    for group in sorted(chance.shuffled(apart), key=len, reverse=True):
        row = min(rows, key=len)
        members = [player for player in group if player not in placed][: length - len(row)]
        row += members
        placed.update(members)
    rest = iter(chance.shuffled(player for player in range(parts) if player not in placed))
    for row in rows:
        row += [next(rest) for _ in range(length - len(row))]
    return [player for row in rows for player in chance.shuffled(row)]


def _recast(design: list[Tables], cast: list[int], apart: list[list[int]], chance: Chance) -> None:
    """Swap parts while that brings no more members of a group together."""
    meets: list[set[int]] = [set() for _ in cast]
    for tables in design:
        for table in tables:
            for a, b in permutations(table, 2):
                meets[a].add(b)
    part_of = {player: part for part, player in enumerate(cast)}
    parts = [{part_of[player] for player in group} for group in apart]
    groups_of: dict[int, list[set[int]]] = {}
    for group, held in zip(apart, parts, strict=True):
        for player in group:
            groups_of.setdefault(player, []).append(held)

    def clashes(part: int) -> int:
        return sum(len(meets[part] & held) for held in groups_of.get(cast[part], ()))

    def swap(a: int, b: int) -> None:
        for part in (a, b):
            for held in groups_of.get(cast[part], ()):
                held.symmetric_difference_update((a, b))
        cast[a], cast[b] = cast[b], cast[a]

    left = sum(map(clashes, range(len(cast)))) // 2
    for _ in range(min(_SWAPS_A_PLAYER * len(cast), _MOST_SWAPS)):
        if not left:
            return
        a, b = chance.below(len(cast)), chance.below(len(cast))
        before = clashes(a) + clashes(b)
        swap(a, b)
        if (change := clashes(a) + clashes(b) - before) > 0:
            swap(a, b)
        else:
            left += change

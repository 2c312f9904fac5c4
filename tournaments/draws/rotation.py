"""Rotating byes and short tables among the players, and placing those with a fixed table."""

from collections.abc import Sequence
from typing import NamedTuple

from tournaments.draws.field import Field, Table, Tables


class Pool(NamedTuple):
    """The tables of one size in a round: those begun by fixed players, and who else sits there."""

    size: int
    begun: Tables
    free: list[int]


class Rotation:
    def __init__(self, field: Field) -> None:
        self._field = field
        self._byes = list(field.byes)
        self._shorts = list(field.shorts)

    def note(self, tables: Tables) -> None:
        for player in self._field.left_out(tables):
            self._byes[player] += 1
        for table in tables:
            if len(table) < self._field.table_size:
                for player in table:
                    self._shorts[player] += 1

    def pools(self, order: Sequence[int]) -> list[Pool]:
        """The next round's full and short tables. Among equals, the first in `order` is put out."""
        field, byes, shorts = self._field, self._byes, self._shorts
        size = field.table_size
        if resting := field.count - sum(field.sizes):
            order = sorted(order, key=lambda p: (byes[p], p in field.fixed, shorts[p]))[resting:]
        short_tables = field.sizes.count(size - 1)
        seats = short_tables * (size - 1)
        if seats:
            order = sorted(order, key=lambda p: (shorts[p], byes[p]))
        place = {player: at for at, player in enumerate(order)}
        begun = list(fixed_tables(field, [p for p in field.fixed if p in place]).values())
        # Those who share a fixed table take their turn together, when the last of them is due.
        begun.sort(key=lambda table: (len(table) == size, max(place[p] for p in table)))
        due = sum(len(table) < size and max(place[p] for p in table) < seats for table in begun)
        short = min(short_tables, max(due, len(begun) - field.sizes.count(size)))
        seats -= sum(map(len, begun[:short]))
        free = [player for player in order if player not in field.fixed]
        pools = Pool(size, begun[short:], free[seats:]), Pool(size - 1, begun[:short], free[:seats])
        return [pool for pool in pools if pool.begun or pool.free]


def fixed_tables(field: Field, seated: Sequence[int]) -> dict[int, Table]:
    """The fixed players by table. One who finds no room goes to the nearest table that has."""
    tables: dict[int, Table] = {}
    size, last = field.table_size, len(field.sizes) - 1
    full_left = field.sizes.count(size)
    for player in sorted(seated, key=lambda p: (field.fixed[p], p)):
        wanted = min(field.fixed[player], last)
        nearby = (wanted + way * gap for gap in range(last + 1) for way in (-1, 1))
        room = size if full_left else size - 1
        number = next(n for n in nearby if 0 <= n <= last and len(tables.get(n, ())) < room)
        tables.setdefault(number, []).append(player)
        full_left -= len(tables[number]) == size
    return tables


def numbered(field: Field, tables: Tables) -> Tables:
    """The same order, but with each fixed player's table at its number."""
    if not field.fixed:
        return tables
    table_of = {p: table for table in tables for p in table if p in field.fixed}
    placed = {n: table_of[fixed[0]] for n, fixed in fixed_tables(field, list(table_of)).items()}
    others = (table for table in tables if not any(player in field.fixed for player in table))
    return [placed.get(number) or next(others) for number in range(len(tables))]

"""Knockout brackets: who sits at each table, as seeds and as places at earlier tables."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import msgspec

from frame.phrases import phrase
from frame.refusals import Refused
from tournaments.draws import limits
from tournaments.draws.groups import snake


class Source(msgspec.Struct, frozen=True, omit_defaults=True):
    """Either a seed, or a place at a table of an earlier round. All count from 1."""

    seed: int | None = None
    round: int | None = None
    table: int | None = None
    place: int | None = None


class _Entrant(NamedTuple):
    """`rank` is the seed who would be here if every table went by seeding."""

    rank: int
    source: Source


Bracket = list[list[list[Source]]]


def plan_bracket(players: int, table_size: int, advance: int, short_tables: bool = True) -> Bracket:
    """Rounds of tables of sources. A source that skips a round has a bye in it.

    Where the tables allowed can't come out even, a table sends on more than `advance`: five
    players at full tables of four can only lose one. So read who advances from the sources.
    """
    limits.check_field(players)
    limits.check_table_size(table_size)
    if not 1 <= advance < table_size:
        cause = phrase(
            "From a table of %(seats)s, from 1 to %(most)s players can advance.",
            seats=table_size,
            most=table_size - 1,
        )
        raise Refused("bad_value", cause)
    field = [_Entrant(seed, Source(seed=seed)) for seed in range(1, players + 1)]
    bracket: Bracket = []
    while len(field) > table_size:
        sizes, places = _shape(len(field), table_size, advance, short_tables)
        byes = len(field) - sum(sizes)
        tables = _seeded(field[byes:], sizes)
        bracket.append([[each.source for each in table] for table in tables])
        field = field[:byes] + [
            _Entrant(each.rank, Source(round=len(bracket), table=at + 1, place=place))
            for at, table in enumerate(tables)
            for place, each in enumerate(table[: places[at]], 1)
        ]
        field.sort(key=lambda each: each.rank)
    bracket.append([[each.source for each in field]])
    return _untangled(bracket)


def _shape(field: int, size: int, advance: int, short_tables: bool) -> tuple[list[int], list[int]]:
    """A round's table sizes, and how many each sends on, to reach the next regular field."""
    target = size
    while (larger := target // advance * size + target % advance) < field:
        target = larger
    out = size - advance
    count = -((target - field) // out)
    spare = count * out - (field - target)
    may_be_short = short_tables and out > 1
    short = min(spare, count) if may_be_short else 0
    if count * size - short > field:
        # Too few for that many tables: the next round makes up the difference.
        count = field // size
        return [size] * count, [advance] * count
    spare -= short
    if may_be_short and spare == 1:
        spare = 0  # The next round has a short table instead.
    more, lucky = divmod(spare, count)
    sizes = [size - (at < short) for at in range(count)]
    return sizes, [
        advance + more + (at in _next_best(count, advance + more, lucky)) for at in range(count)
    ]


def _next_best(tables: int, band: int, count: int) -> range:
    """The tables that hold the best `count` seeds of a band."""
    return range(tables - count, tables) if band % 2 else range(count)


def _seeded(field: Sequence[_Entrant], sizes: Sequence[int]) -> list[list[_Entrant]]:
    tables: list[list[_Entrant]] = [[] for _ in sizes]
    for each, at in zip(field, (at for band in snake(sizes) for at in band), strict=True):
        tables[at].append(each)
    for at, table in enumerate(tables):
        for band in range(len(table) - 1, 0, -1):
            if _reunions(table) > _reunions(table[:band] + table[band + 1 :]):
                _part(tables, at, band)
    return [sorted(table, key=lambda each: each.rank) for table in tables]


def _reunions(table: Sequence[_Entrant]) -> int:
    origins = [(each.source.round, each.source.table) for each in table if each.source.round]
    return len(origins) - len(set(origins))


def _part(tables: list[list[_Entrant]], at: int, band: int) -> None:
    """Swap within the band if that will do, and with the table that this one joins next."""
    table, mirror = tables[at], len(tables) - 1 - at
    others = sorted(set(range(len(tables))) - {at}, key=lambda other: (abs(other - mirror), other))
    for row in sorted(range(1, max(map(len, tables))), key=lambda row: abs(row - band)):
        for other in (tables[number] for number in others if row < len(tables[number])):
            before = _reunions(table) + _reunions(other)
            table[band], other[row] = other[row], table[band]
            if _reunions(table) + _reunions(other) < before:
                return
            table[band], other[row] = other[row], table[band]


def _untangled(bracket: Bracket) -> Bracket:
    """From the final backwards, put each table level with the tables that it feeds."""
    feeds: dict[tuple[int | None, int | None], list[tuple[int, Fraction, int]]] = {}
    number: dict[tuple[int | None, int | None], int] = {}
    ordered: Bracket = []
    for round_, tables in reversed(list(enumerate(bracket, 1))):
        levels = []
        for at in range(1, len(tables) + 1):
            lines = sorted(feeds.get((round_, at), [(1, Fraction(0), 0)]))
            levels.append((sum(line[1] for line in lines) / len(lines), lines[0], at))
        ordered.insert(0, [tables[at - 1] for *_, at in sorted(levels)])
        for new, (*_, at) in enumerate(sorted(levels), 1):
            number[round_, at] = new
            height = Fraction(2 * new - 1, 2 * len(tables))
            for row, source in enumerate(tables[at - 1]):
                if source.place:
                    line = (source.place, height, row)
                    feeds.setdefault((source.round, source.table), []).append(line)

    def renumbered(table: list[Source]) -> list[Source]:
        sources = [
            msgspec.structs.replace(each, table=number.get((each.round, each.table)))
            for each in table
        ]
        return sorted(sources, key=lambda s: (s.round or 0, s.table or 0, s.place or s.seed))

    return [[renumbered(table) for table in tables] for tables in ordered]

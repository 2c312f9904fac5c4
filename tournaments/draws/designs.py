"""Schedules without repeats that come from algebra, which reaches further than any search.

Players are numbered from 0, and fill their tables. Each function gives at most `most` rounds.
"""

from tournaments.draws.arithmetic import fields_of
from tournaments.draws.field import Tables
from tournaments.draws.starters import STARTERS


def longest_design(players: int, size: int, most: int) -> list[Tables]:
    if most < 1 or players % size:
        return []
    if size == 2:
        return _round_robin(players, most)
    if (size, players) in STARTERS:
        return _turned(*STARTERS[size, players])[:most]
    one_round = [list(range(first, first + size)) for first in range(0, players, size)]
    return row_design(players, size, most) or [one_round]


def row_design(players: int, size: int, most: int) -> list[Tables]:
    """One row of players for each seat. A row meets itself only after all the other rows."""
    length = players // size
    rounds = _across_rows(length, size, most)
    for inside in longest_design(length, size, most - len(rounds)) if rounds else ():
        rounds.append(
            [[row * length + p for p in table] for row in range(size) for table in inside]
        )
    return rounds


def _across_rows(length: int, size: int, most: int) -> list[Tables]:
    """In round r, table t takes player t + r × i of row i, in a product of finite fields."""
    if size == 2:
        return [
            [[table, length + (table + shift) % length] for table in range(length)]
            for shift in range(min(length, most))
        ]
    fields = list(fields_of(length))
    if not fields or any(field.order < size for field in fields):
        return []
    rounds = []
    for number in range(min(length, most)):
        rows = []
        for row in range(size):
            places, rest = [row], number
            for field in fields:
                rest, digit = divmod(rest, field.order)
                shift = field.times(digit, row)
                moved = [field.plus(each, shift) for each in range(field.order)]
                places = [place * field.order + each for place in places for each in moved]
            rows.append(places)
        rounds.append([list(table) for table in zip(*rows, strict=True)])
    return rounds


def _round_robin(players: int, most: int) -> list[Tables]:
    last = players - 1
    return [
        [[turn, last]] + [[(turn + d) % last, (turn - d) % last] for d in range(1, players // 2)]
        for turn in range(min(last, most))
    ]


def _turned(turns: int, rows: int, bases: str, spokes: str) -> list[Tables]:
    def read(text: str) -> Tables:
        return [[int(point) for point in table.split()] for table in text.split(",") if table]

    def turn(table: list[int], by: int) -> list[int]:
        return [p if p >= turns * rows else p - p % turns + (p + by) % turns for p in table]

    rounds = [
        [turn(table, by) for table in read(base)]
        for base in bases.split("|")
        for by in range(turns)
    ]
    return rounds + [[turn(table, by) for by in range(turns)] for table in read(spokes)]

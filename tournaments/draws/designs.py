"""Schedules without repeats that come from algebra, which reaches further than any search.

Players are numbered from 0, and fill their tables. Each function gives at most `most` rounds.
"""

from itertools import combinations

from gameplay.rules.chance import Chance
from tournaments.draws.arithmetic import fields_of
from tournaments.draws.field import Tables
from tournaments.draws.starters import STARTERS

_SHIFTS_TRIED = 300_000


def longest_design(players: int, size: int, most: int) -> list[Tables]:
    if most < 1 or players % size:
        return []
    if size == 2:
        return _round_robin(players, most)
    if (size, players) in STARTERS:
        return _turned(*STARTERS[size, players])[:most]
    return row_design(players, size, most)


def row_design(players: int, size: int, most: int) -> list[Tables]:
    """One row of players for each seat. A row meets itself only after all the other rows."""
    length = players // size
    rounds = _across_rows(length, size, most)
    for inside in longest_design(length, size, most - len(rounds)):
        rounds.append(
            [[row * length + p for p in table] for row in range(size) for table in inside]
        )
    return rounds


def _across_rows(length: int, size: int, most: int) -> list[Tables]:
    """In round r, table t takes player t + r × i of row i, in a product of finite fields."""
    fields = list(fields_of(length))
    if not fields or any(field.order < size for field in fields):
        return [
            [
                [row * length + (t + by) % length for row, by in enumerate(shifts)]
                for t in range(length)
            ]
            for shifts in _row_shifts(length, size, min(length, most))
        ]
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


def _row_shifts(length: int, size: int, most: int) -> list[list[int]]:
    """Where no field fits: shifts for each round, with no two rows ever the same way apart."""
    chance, steps = Chance("rows"), 0
    best: list[list[int]] = []

    def extended(shifts: list[int], used: set[tuple[int, int, int]]) -> list[int] | None:
        nonlocal steps
        row = len(shifts)
        if row == size:
            return shifts
        steps += length
        for by in chance.shuffled(range(length)) if steps < _SHIFTS_TRIED else ():
            fresh = all((a, row, (by - shifts[a]) % length) not in used for a in range(row))
            if fresh and (whole := extended([*shifts, by], used)):
                return whole
        return None

    found: list[list[int]] = []
    while len(best) < most and steps < min(_SHIFTS_TRIED, 4 * length**5):
        pairs = list(combinations(range(size), 2))
        used = {(a, b, (each[b] - each[a]) % length) for each in found for a, b in pairs}
        if shifts := extended([0], used):
            found.append(shifts)
            best = max(best, list(found), key=len)
        elif found:
            found.pop(chance.below(len(found)))
    return best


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

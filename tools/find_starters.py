"""Search for the base rounds in tournaments/draws/starters.py, and write that file.

Players are `rows` circles of `turns` points, and a few fixed points that turning leaves alone.
Turning a round gives more rounds, and they have no repeat if no pair of the base round turns into
another. That is an exact cover: each point once, and each orbit of pairs at most once.
The search is seeded and counts its steps, so it writes the same file each time.
"""

import sys
import textwrap
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from gameplay.rules.chance import Chance
from paiju.config.paths import ROOT

Table = tuple[int, ...]

STEPS_A_TRY = 3000
HEAD = '''"""Base rounds for schedules without repeats. Written by tools/find_starters.py."""

# (table size, players): (turns, rows, base rounds parted by "|", tables that turn into one round).
# Player `row * turns + x` turns into `row * turns + (x + 1) % turns`; those beyond the rows stay.
STARTERS: dict[tuple[int, int], tuple[int, int, str, str]] = {
'''


class Shape(NamedTuple):
    table_size: int
    turns: int
    rows: int
    fixed: int
    bases: int = 1
    # Ask that (x, row) -> (twist * x, row + 1) keep the base round: a far smaller search.
    twist: int = 0
    # Also take tables with a player from each row, whose turns together make one round.
    spokes: bool = False

    @property
    def players(self) -> int:
        return self.turns * self.rows + self.fixed

    def orbit(self, a: int, b: int) -> tuple[int, int, int] | None:
        """What turning keeps of a pair, `a` before `b`. None if the pair would come round twice."""
        circling = self.turns * self.rows
        if b >= circling:
            return None if a >= circling else (a // self.turns, -1, b)
        gap = (b - a) % self.turns
        if a // self.turns == b // self.turns:
            if 2 * gap == self.turns:
                return None
            gap = min(gap, self.turns - gap)
        return a // self.turns, b // self.turns, gap

    def twisted(self, point: int) -> int:
        circling = self.turns * self.rows
        if point >= circling:
            return circling + (point - circling + 1) % 3 if self.fixed == 3 else point
        row, x = divmod(point, self.turns)
        return (row + 1) % 3 * self.turns + x * self.twist % self.turns


SHAPES = [
    *(Shape(3, turns, 2, 1) for turns in (7, 19, 25)),
    *(Shape(3, turns, 2, 2) for turns in (11, 17, 23, 29)),
    *(Shape(3, turns, 4, 2, bases=2) for turns in (4, 7, 10, 13)),
    *(Shape(3, turns, 3, 0, spokes=True) for turns in (7, 11, 19)),
    Shape(4, 7, 3, 3),
    Shape(4, 9, 3, 1),
    Shape(4, 11, 3, 3, twist=1),
    Shape(4, 13, 3, 1, twist=3),
    Shape(4, 14, 3, 2, twist=9),
    Shape(4, 15, 3, 3, twist=1),
    Shape(4, 17, 3, 1, twist=1),
    Shape(4, 18, 3, 2, twist=7),
    Shape(4, 19, 3, 3, twist=7),
]


class Choice(NamedTuple):
    """Tables that are taken together, into a base round or (`base` None) as spokes."""

    base: int | None
    tables: list[Table]
    covers: list[int]


def choices(shape: Shape) -> tuple[list[Choice], int]:
    """Every choice, and how many of the items, counted from 0, have to be covered."""
    orbit_of = {pair: shape.orbit(*pair) for pair in combinations(range(shape.players), 2)}
    points = shape.players * shape.bases
    orbits = sorted({orbit for orbit in orbit_of.values() if orbit})
    item = {orbit: points + at for at, orbit in enumerate(orbits)}
    found = []
    for table in combinations(range(shape.players), shape.table_size):
        tables = _with_twists(shape, table)
        seated = [point for each in tables for point in each]
        if tables[0] != table or len(set(seated)) < len(seated):
            continue
        pairs = [orbit_of[pair] for each in tables for pair in combinations(each, 2)]
        used = sorted({item[orbit] for orbit in pairs if orbit})
        if len(used) < len(pairs):
            continue
        for base in range(shape.bases):
            found.append(Choice(base, tables, [base * shape.players + p for p in seated] + used))
        if shape.spokes and table[0] == 0 and [p // shape.turns for p in table] == [0, 1, 2]:
            found.append(Choice(None, tables, used))
    all_used = shape.spokes or 2 * len(orbits) == points * (shape.table_size - 1)
    return found, points + len(orbits) * all_used


def _with_twists(shape: Shape, table: Table) -> list[Table]:
    tables = [table]
    for _ in range(2 if shape.twist else 0):
        tables.append(tuple(sorted(map(shape.twisted, tables[-1]))))
    return sorted(set(tables))


def _holders(among: Sequence[Choice]) -> dict[int, int]:
    """For each item, the choices that cover it, as the bits of one number."""
    bits: dict[int, bytearray] = {}
    for at, choice in enumerate(among):
        for item in choice.covers:
            if item not in bits:
                bits[item] = bytearray(len(among) // 8 + 1)
            bits[item][at // 8] |= 1 << at % 8
    return {item: int.from_bytes(row, "little") for item, row in bits.items()}


def _ones(bits: int) -> Iterator[int]:
    digits = f"{bits:b}"
    at = digits.find("1")
    while at >= 0:
        yield len(digits) - 1 - at
        at = digits.find("1", at + 1)


def exact_cover(every: list[Choice], needed: int, chance: Chance) -> list[Choice]:
    """Many short tries: a bad first choice can't be seen to be bad until far down."""
    steps = 0

    def extend(
        among: list[Choice], holders: dict[int, int], live: int, wanted: list[int]
    ) -> list[Choice] | None:
        nonlocal steps
        if not wanted:
            return []
        steps += 1
        if len(among) > 2000 and live.bit_count() < 500:
            among = [among[at] for at in _ones(live)]
            holders, live = _holders(among), (1 << len(among)) - 1
        scarcest = min((holders.get(item, 0) & live for item in wanted), key=int.bit_count)
        for at in chance.shuffled(_ones(scarcest)):
            if steps > STEPS_A_TRY:
                break
            covers, left = among[at].covers, live
            for item in covers:
                left &= ~holders[item]
            rest = extend(among, holders, left, [item for item in wanted if item not in covers])
            if rest is not None:
                return [among[at], *rest]
        return None

    holders = _holders(every)
    while (cover := extend(every, holders, (1 << len(every)) - 1, list(range(needed)))) is None:
        steps = 0
    return cover


def entry(shape: Shape) -> str:
    cover = exact_cover(*choices(shape), Chance(f"{shape.table_size}/{shape.players}"))

    def written(base: int | None) -> str:
        tables = sorted(table for each in cover if each.base == base for table in each.tables)
        return ", ".join(" ".join(map(str, table)) for table in tables)

    def quoted(text: str) -> str:
        lines = textwrap.wrap(text, 88, drop_whitespace=False) or [""]
        return "\n        ".join(f'"{line}"' for line in lines)

    bases = " | ".join(written(base) for base in range(shape.bases))
    parts = (shape.turns, shape.rows, quoted(bases), quoted(written(None)))
    body = "".join(f"        {part},\n" for part in parts)
    return f"    ({shape.table_size}, {shape.players}): (\n{body}    ),\n"


def main() -> None:
    entries = []
    for shape in sorted(SHAPES, key=lambda each: (each.table_size, each.players)):
        print(f"{shape.players} players at tables of {shape.table_size}", file=sys.stderr)
        entries.append(entry(shape))
    file = ROOT / "tournaments" / "draws" / "starters.py"
    file.write_text(HEAD + "".join(entries) + "}\n", encoding="utf-8")


if __name__ == "__main__":
    main()

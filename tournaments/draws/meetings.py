"""What it costs to seat two players together."""

from array import array
from collections.abc import Iterable, Sequence
from itertools import combinations, permutations

from tournaments.draws.field import Field, Table

# Beyond this, more earlier meetings make no difference, and a cost always fits in two bytes.
_MOST_COUNTED = 500


class Meetings:
    """`costs[a][b]` is `repeat` for each meeting so far, and `clash` more for team-mates."""

    def __init__(self, field: Field, repeat: int, clash: int) -> None:
        self.repeat = repeat
        blank = array("H", [0]) * field.count
        rows = [blank] * field.count
        for members in field.clubs:
            row = blank[:]
            for member in members:
                row[member] = clash
            for member in members:
                rows[member] = row
        self.costs = [row[:] for row in rows]
        for player, row in enumerate(self.costs):
            row[player] = 0
        for table in field.played:
            for a, b in permutations(table, 2):
                if self.costs[a][b] < _MOST_COUNTED * repeat:
                    self.costs[a][b] += repeat

    def of_table(self, table: Sequence[int]) -> int:
        return sum(self.costs[a][b] for a, b in combinations(table, 2))

    def add(self, tables: Iterable[Table]) -> int:
        """Count these tables as played, and give what they cost."""
        total = 0
        for table in tables:
            for a, b in combinations(table, 2):
                total += self.costs[a][b]
                self.costs[b][a] = self.costs[a][b] = self.costs[a][b] + self.repeat
        return total

    def exchange(self, table: Table, leaving: int, coming: int) -> int:
        """Change one player at a table that has been added, and give the change in cost."""
        costs, change = self.costs, 0
        for other in table:
            if other != leaving:
                costs[other][leaving] = costs[leaving][other] = costs[leaving][other] - self.repeat
                change += costs[coming][other] - costs[leaving][other]
                costs[other][coming] = costs[coming][other] = costs[coming][other] + self.repeat
        table[table.index(leaving)] = coming
        return change

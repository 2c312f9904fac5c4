"""Swap players within rounds until no table costs anything, or the effort is spent."""

from collections.abc import Callable
from itertools import accumulate
from operator import itemgetter

from gameplay.rules.chance import Chance
from tournaments.draws.field import Field, Table, Tables
from tournaments.draws.meetings import Meetings

# A step looks at no more tables than this, so that it costs the same in any large field.
_TABLES_A_STEP = 32
# One step in so many takes a swap that makes things a little worse, to get out of a dead end.
_SETBACK_ODDS = 60
_TABU_STEPS = 8
_REPORTS = 20


class Search:
    """Byes and short tables stay as fairly shared as they were given."""

    def __init__(
        self, field: Field, rounds: list[Tables], meetings: Meetings, chance: Chance
    ) -> None:
        self._rounds = [[list(table) for table in tables] for tables in rounds]
        self._field, self._meetings, self._chance = field, meetings, chance
        self._table_of = [{p: table for table in tables for p in table} for tables in self._rounds]
        for table_of, tables in zip(self._table_of, rounds, strict=True):
            # A bye is a table of one.
            table_of.update((player, [player]) for player in field.left_out(tables))
        self.cost = sum(meetings.add(tables) for tables in self._rounds)
        # Every (round, player) that costs something, and some that no longer do.
        self._suspects: list[tuple[int, int]] = []
        self._listed: set[tuple[int, int]] = set()
        self._moved_at: list[dict[int, int]] = [{} for _ in rounds]
        for number, table_of in enumerate(self._table_of):
            for player in table_of:
                if self._burden(player, table_of[player]):
                    self._suspect(number, player)

    def run(
        self,
        effort: int,
        floor: int = 0,
        trade_turns: bool = False,
        report: Callable[[int, int], None] | None = None,
    ) -> list[Tables]:
        """The best rounds seen. `effort` counts swaps weighed; no cost can be under `floor`."""
        seats = sum(map(len, self._rounds[0][:_TABLES_A_STEP]))
        steps = effort // max(seats, 1)
        lowest = self.cost
        since_best: list[tuple[int, int, int]] = []
        for step in range(steps):
            if self.cost <= floor or not (found := self._next_suspect()):
                break
            if report and step % (steps // _REPORTS + 1) == 0:
                report(step, steps)
            number, player = found
            change, other = self._best_swap(number, player, step)
            if other is not None and (change <= 0 or self._risks(change)):
                self._swap(number, player, other)
                self._moved_at[number][player] = self._moved_at[number][other] = step
                since_best.append((number, player, other))
            elif trade_turns:
                since_best += self._trade_turns(number, player)
            if self.cost < lowest:
                lowest = self.cost
                since_best.clear()
        for swap in reversed(since_best):
            self._swap(*swap)
        return self._rounds

    def _risks(self, change: int) -> bool:
        return change <= self._meetings.repeat and not self._chance.below(_SETBACK_ODDS)

    def _burden(self, player: int, table: Table) -> int:
        """What would be saved if the player got up."""
        total = sum(map(self._meetings.costs[player].__getitem__, table))
        return total - self._meetings.repeat * (len(table) - 1)

    def _suspect(self, number: int, player: int) -> None:
        if player not in self._field.fixed and (number, player) not in self._listed:
            self._listed.add((number, player))
            self._suspects.append((number, player))

    def _next_suspect(self) -> tuple[int, int] | None:
        suspects = self._suspects
        while suspects:
            at = self._chance.below(len(suspects))
            number, player = suspects[at]
            if self._burden(player, self._table_of[number][player]):
                return number, player
            self._listed.remove(suspects[at])
            suspects[at] = suspects[-1]
            suspects.pop()
        return None

    def _best_swap(self, number: int, player: int, step: int) -> tuple[int, int | None]:
        costs, tables = self._meetings.costs, self._rounds[number]
        home, mine, moved_at = self._table_of[number][player], costs[player], self._moved_at[number]
        if len(tables) > _TABLES_A_STEP:
            first = self._chance.below(len(tables))
            tables = (tables[first:] + tables[:_TABLES_A_STEP])[:_TABLES_A_STEP]
        at_home = itemgetter(*home)
        lowest, best = 1 << 30, list[int]()
        for table in tables:
            if table is home or len(table) != len(home):
                continue
            there = itemgetter(*table)
            joining = sum(there(mine))
            for other in table:
                theirs = costs[other]
                change = joining - 2 * mine[other] + sum(at_home(theirs)) - sum(there(theirs))
                if change > lowest or other in self._field.fixed:
                    continue
                if step - moved_at.get(other, -_TABU_STEPS) < _TABU_STEPS:
                    continue
                if change < lowest:
                    lowest, best = change, []
                best.append(other)
        change = lowest + self._meetings.repeat * (len(home) - 1) - self._burden(player, home)
        return change, self._chance.pick(best) if best else None

    def _trade_turns(self, number: int, player: int) -> list[tuple[int, int, int]]:
        """Try changing turns with somebody, from when the two were level until they are again."""
        field = self._field
        other = self._chance.below(field.count)
        sizes = [len(at[other]) - len(at[player]) for at in self._table_of]
        if not sizes[number] or other in field.fixed:
            return []
        had = field.byes if sum(field.sizes) < field.count else field.shorts
        ahead = accumulate(
            ((gap > 0) - (gap < 0) for gap in sizes), initial=had[player] - had[other]
        )
        level = [when for when, lead in enumerate(ahead) if not lead]
        if not level or level[0] > number:
            return []
        first = max(when for when in level if when <= number)
        end = min((when for when in level if when > number), default=len(sizes))
        swaps = [(when, player, other) for when in range(first, end) if sizes[when]]
        before = self.cost
        for swap in swaps:
            self._swap(*swap)
        if self.cost <= before or self._risks(self.cost - before):
            return swaps
        for swap in swaps:
            self._swap(*swap)
        return []

    def _swap(self, number: int, one: int, other: int) -> None:
        table_of = self._table_of[number]
        self.cost += self._meetings.exchange(table_of[one], one, other)
        self.cost += self._meetings.exchange(table_of[other], other, one)
        table_of[one], table_of[other] = table_of[other], table_of[one]
        for player in (one, other):
            for mate in table_of[player]:
                if self._meetings.costs[player][mate] > self._meetings.repeat:
                    for when, seated in enumerate(self._table_of):
                        if mate in seated.get(player, ()):
                            self._suspect(when, player)
                            self._suspect(when, mate)

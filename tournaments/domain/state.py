"""A tournament as it stands: all that its decisions and its standings are worked out from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from frame.phrases import Phrase, phrase
from gameplay.rules.registry import game_named
from scoring.official import Deduction
from tournaments.domain.events import DrawnTable, Seating, StageLayout
from tournaments.domain.regulations import Regulations, Stage
from tournaments.domain.revisions import REVISION

_MOST_NAMED = 30


class Entrant(NamedTuple):
    number: int
    person: UUID
    name: str
    unit: UUID | None
    unit_name: str
    filler: bool
    stage: int
    fixed_table: int | None
    checked_in: bool
    withdrawn: bool
    has_namesake: bool = False

    @property
    def label(self) -> str:
        """The name, for where the entry's number is not shown beside it."""
        return f"{self.name}({self.number})" if self.has_namesake else self.name


class Substitute(NamedTuple):
    entry: int
    person: UUID
    name: str
    first_round: int
    last_round: int | None


class MatchResult(NamedTuple):
    """A table's match, as far as it has been played."""

    match: UUID
    totals: list[int]
    hands: int
    scored_hands: int
    planned_hands: int
    confirmed: bool
    ever_confirmed: bool
    by_totals: bool = False

    @property
    def is_played_out(self) -> bool:
        return self.ever_confirmed or self.by_totals or 0 < self.planned_hands <= self.scored_hands


class Clock(NamedTuple):
    seconds: int
    # In steady time, as every `now` that a clock is given: see `tournaments.steady_time`.
    running_since: datetime | None

    def left(self, now: datetime) -> int:
        """Below zero once time is up, so that a table's extra time can be added to it."""
        passed = (now - self.running_since).total_seconds() if self.running_since else 0
        return self.seconds - int(passed)


class Round(NamedTuple):
    number: int
    stage: int
    seed: str
    drawn_at: int
    version: int
    by_hand: bool
    seating: Seating
    layout: StageLayout
    # In the order of the tables. A draft has none.
    results: list[MatchResult]
    due: list[int]
    clock: Clock | None
    extra_time: dict[int, int]
    # Those with a bye who withdrew while the round was being played.
    byes_given_up: Sequence[int] = ()

    @property
    def tables(self) -> list[tuple[DrawnTable, MatchResult]]:
        return list(zip(self.seating.tables, self.results, strict=True))

    @property
    def is_over(self) -> bool:
        """Whether every table has played its match out."""
        return bool(self.results) and all(result.is_played_out for result in self.results)

    @property
    def clock_in_use(self) -> Clock | None:
        """The clock to show. It stops when the round is over."""
        return None if self.is_over else self.clock

    @property
    def unconfirmed(self) -> list[UUID]:
        return [result.match for result in self.results if not result.confirmed]

    def time_left(self, table: int, now: datetime) -> int | None:
        return self.clock.left(now) + 60 * self.extra_time.get(table, 0) if self.clock else None

    @property
    def scoring_byes(self) -> list[int]:
        return [entry for entry in self.seating.byes if entry not in self.byes_given_up]

    @property
    def placed(self) -> list[int]:
        return [*(e for table in self.seating.tables for e in table.entries), *self.seating.byes]


class TableSeat(NamedTuple):
    """Where a player sits in a published round."""

    round: Round
    table: DrawnTable
    result: MatchResult


class Cut(NamedTuple):
    eligible: list[int]
    due: list[int]
    qualifiers: list[int]


class Penalty(NamedTuple):
    id: int
    entry: int
    kind: str
    stage: int
    round: int
    deduction: Deduction


def summed(penalties: Iterable[Penalty]) -> dict[int, Deduction]:
    found: dict[int, Deduction] = {}
    for each in penalties:
        old, new = found.get(each.entry, Deduction()), each.deduction
        found[each.entry] = Deduction(
            old.hand_points + new.hand_points,
            old.match_points + new.match_points,
            old.forfeit or new.forfeit,
        )
    return found


@dataclass
class TournamentState:
    id: UUID
    regulations: Regulations
    entrants: dict[int, Entrant]
    substitutes: list[Substitute]
    rounds: list[Round]
    drafts: list[Round]
    # By the stage that each begins.
    cuts: dict[int, Cut]
    penalties: list[Penalty]
    revision: int = REVISION

    @property
    def stage_number(self) -> int:
        """The stage under way, counted from 0."""
        return max(self.cuts, default=0)

    @property
    def stage(self) -> Stage:
        return self.regulations.stages[self.stage_number]

    @property
    def next_stage(self) -> Stage | None:
        return next(iter(self.regulations.stages[self.stage_number + 1 :]), None)

    @property
    def next_round(self) -> int:
        return len(self.rounds) + 1

    @property
    def table_sizes(self) -> tuple[int, ...]:
        return game_named(self.regulations.game).seats

    @property
    def still_out(self) -> list[tuple[Round, int]]:
        """The round and table number of each match that is not confirmed."""
        return [
            (each, table.number)
            for each in self.rounds
            for table, result in each.tables
            if not result.confirmed
        ]

    @cached_property
    def disqualified(self) -> set[int]:
        return {each.entry for each in self.penalties if each.kind == "disqualification"}

    def unranked_in(self, stage: int) -> set[int]:
        """Those who hold no place in it. A later disqualification leaves a stage as it was."""
        given = (each for each in self.penalties if each.kind == "disqualification")
        return {each.entry for each in given if each.stage <= stage and self.revision > 1}

    def open_seats(self, entry: int) -> list[TableSeat]:
        """At tables that have not played their match out."""
        return [
            TableSeat(each, table, result)
            for each in self.rounds
            for table, result in each.tables
            if entry in table.entries and not result.is_played_out
        ]

    def open_byes(self, entry: int) -> list[int]:
        """The rounds, still being played, in which they have a bye."""
        still_out = {each.number: each for each, _ in self.still_out}
        return [number for number, each in still_out.items() if entry in each.seating.byes]

    def byes_to_return(self, entry: int) -> list[int]:
        """Those that they gave up, in rounds that play has not moved on from."""
        current = {
            *self.open_byes(entry),
            *(each.number for each in self.rounds_in(self.stage_number)[-1:]),
        }
        return [r.number for r in self.rounds if r.number in current and entry in r.byes_given_up]

    @property
    def places_left(self) -> int | None:
        taken = sum(not each.filler and not each.withdrawn for each in self.entrants.values())
        return None if self.regulations.cap is None else max(self.regulations.cap - taken, 0)

    def stage_of(self, number: int) -> Stage:
        """A published round's, or else the stage under way."""
        is_published = 1 <= number <= len(self.rounds)
        return (
            self.regulations.stages[self.rounds[number - 1].stage] if is_published else self.stage
        )

    @property
    def stages_left(self) -> list[Stage]:
        """From the one under way."""
        return self.regulations.stages[self.stage_number :]

    @property
    def needs_a_hall(self) -> bool:
        return not all(stage.online for stage in self.stages_left)

    def rounds_in(self, stage: int) -> list[Round]:
        return [each for each in self.rounds if each.stage == stage]

    def groups_after(self, rounds: Sequence[Round]) -> list[list[int]]:
        """A stage's groups as last drawn, with those who have since taken a seat in one."""
        groups = [list(group) for group in rounds[-1].layout.groups] if rounds else []
        known = {entry for group in groups for entry in group}
        for table in (table for each in rounds if len(groups) > 1 for table in each.seating.tables):
            late = [e for e in table.entries if e not in known and not self.entrants[e].filler]
            groups[table.slot - 1] += late
            known.update(late)
        return groups

    def field_of(self, stage: int) -> list[int]:
        """Those who qualified for the stage, best first, then those who entered during it."""
        late = [e.number for e in self.entrants.values() if e.stage == stage and not e.filler]
        return [*(self.cuts[stage].qualifiers if stage else ()), *late]

    def has_left(self, entry: int) -> bool:
        return self.entrants[entry].withdrawn or entry in self.disqualified

    def may_play(self, entry: int) -> bool:
        entrant = self.entrants[entry]
        here = entrant.checked_in or entrant.filler or not self.regulations.check_in
        return here and not self.has_left(entry)

    @property
    def active(self) -> list[int]:
        return [entry for entry in self.field_of(self.stage_number) if self.may_play(entry)]

    @property
    def fillers(self) -> list[int]:
        return [e.number for e in self.entrants.values() if e.filler and self.may_play(e.number)]

    def player_for(self, entry: int, number: int) -> Entrant | Substitute:
        """Who sits for the entry in that round."""
        for each in reversed(self.substitutes):
            if each.entry == entry and each.first_round <= number <= (each.last_round or number):
                return each
        return self.entrants[entry]

    def deductions_in(self, stage: int, number: int) -> dict[int, Deduction]:
        return summed(
            each for each in self.penalties if (each.stage, each.round) == (stage, number)
        )

    def to_confirm(self, now: datetime) -> list[MatchResult]:
        """The tables that have played their hands or their time, or that forfeits have emptied."""
        ready = []
        for each in self.rounds:
            forfeits = {
                e for e, d in self.deductions_in(each.stage, each.number).items() if d.forfeit
            }
            for table, result in each.tables:
                if result.confirmed or result.scored_hands != result.hands:
                    continue
                left = each.time_left(table.number, now)
                has_had_its_time = not result.planned_hands if left is None else left <= 0
                # An online table ends itself when its time is up.
                has_had_its_time &= not self.stage_of(each.number).online
                if (
                    len(set(table.entries) - forfeits) <= 1
                    or result.by_totals
                    or 0 < result.planned_hands <= result.hands
                    or (result.hands and has_had_its_time)
                ):
                    ready.append(result)
        return ready

    def named(self, entries: Iterable[int]) -> Phrase:
        names = [f"{self.entrants[entry].name} ({entry})" for entry in entries]
        if len(names) <= _MOST_NAMED:
            return phrase("%(ways)s", ways=names or ["—"])
        more = len(names) - _MOST_NAMED
        return phrase("%(names)s and %(count)s more", names=names[:_MOST_NAMED], count=more)

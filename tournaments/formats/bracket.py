"""A knockout's bracket, filled in from the results so far."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from scoring.official import official_result
from tournaments.domain.events import StageLayout
from tournaments.domain.regulations import Regulations
from tournaments.domain.state import Round, TournamentState
from tournaments.draws.brackets import Bracket, Source, plan_bracket
from tournaments.draws.separation import separate_groups


class BracketTable(NamedTuple):
    sources: Sequence[Source]
    # Who has earned each seat, or None while that is not known.
    earned: list[int | None]
    # Once it is published: who sits there, best first as far as it has been played.
    order: list[int]
    totals: dict[int, int]
    number: int | None
    decided: bool


@dataclass
class StageBracket:
    """A stage's bracket after `rounds`. Each of its columns is a round, counted from 0."""

    state: TournamentState
    stage: int
    rounds: Sequence[Round]
    # As a draft has them, before the first round.
    drawn_seeds: list[int] | None = None

    @cached_property
    def seeds(self) -> list[int]:
        """Best first. In a first stage there are none until it is drawn."""
        if self.rounds:
            return self.rounds[0].layout.groups[0]
        return self.drawn_seeds or (self._field if self.stage else [])

    @cached_property
    def layout(self) -> StageLayout:
        """It is settled by the stage's first published round."""
        if self.rounds:
            return self.rounds[0].layout
        bracket = self._planned
        before = self.state.groups_after(self.state.rounds_in(self.stage - 1))
        if len(before) > 1 and self.state.revision > 1:
            group_of = {entry: at for at, group in enumerate(before) for entry in group}
            bracket = separate_groups(bracket, [group_of.get(e, -e) for e in self.seeds])
        return StageLayout([self.seeds], bracket, self.planned_rounds)

    @cached_property
    def planned_rounds(self) -> int:
        if self.rounds:
            return self.layout.rounds
        return rounds_played(self._planned, self.state.regulations, self.stage)

    @cached_property
    def columns(self) -> list[list[BracketTable]]:
        seed_of = {entry: place for place, entry in enumerate(self.seeds)}
        columns: list[list[BracketTable]] = []

        def earner(source: Source, out: set[int]) -> int | None:
            order = self.seeds
            if source.round and source.table:
                table = columns[source.round - 1][source.table - 1]
                order = table.order if table.decided else []
            place = source.place or source.seed or 0
            return order[place - 1] if place <= len(order) and order[place - 1] not in out else None

        for place, tables in enumerate(self.layout.bracket):
            played = self.rounds[place] if place < len(self.rounds) else None
            results = self._results_by_slot(played, seed_of) if played else {}
            out, out_after = self.disqualified_before(place), self.disqualified_before(place + 1)
            columns.append([])
            for slot, sources in enumerate(tables, 1):
                earned = [earner(source, out) for source in sources]
                # A table with too few to play is a walkover, in the order of the seeds.
                through = [e for e in earned if e and played and e in played.seating.byes]
                walkover = sorted(through, key=seed_of.__getitem__)
                order, totals, number, decided = results.get(
                    slot, (walkover, {}, None, bool(played))
                )
                order = sorted(order, key=out_after.__contains__)
                columns[-1].append(BracketTable(sources, earned, order, totals, number, decided))
        return columns

    def disqualified_before(self, column: int) -> set[int]:
        """They hold no place in it, unless they had already been seated there."""
        later = self.state.rounds_in(self.stage)[column:]
        unranked = self.state.unranked_in(self.stage)
        return unranked and unranked.difference(*(each.placed for each in later))

    def progress(self) -> dict[int, tuple[int, int]]:
        """Each player's furthest round, and their place in it: 0 if it is still to come."""
        reached: dict[int, tuple[int, int]] = {}
        for number, column in enumerate(self.columns, 1):
            for table in column:
                if table.decided or table.number:
                    scored = bool(table.totals) or table.decided
                    reached |= {e: (number, at * scored) for at, e in enumerate(table.order, 1)}
                else:
                    reached |= {entry: (number, 0) for entry in table.earned if entry}
        return reached

    def earned(self, start: int, stop: int | None = None) -> list[int]:
        """Those who have earned a seat in these columns."""
        tables = (table for column in self.columns[start:stop] for table in column)
        return [entry for table in tables for entry in table.earned if entry]

    def due_in(self, column: int) -> list[int]:
        return sorted(self.earned(column, column + 1))

    def advancing_from(self, number: int, slot: int) -> int:
        later = _sources(self.layout.bracket, number)
        return sum((source.round, source.table) == (number, slot) for source in later)

    @cached_property
    def _field(self) -> list[int]:
        return [*filter(self.state.may_play, self.state.field_of(self.stage))]

    @cached_property
    def _planned(self) -> Bracket:
        rules, players = self.state.regulations, len(self.drawn_seeds or self._field)
        stage = rules.stages[self.stage]
        if players < 2:
            return []
        return plan_bracket(
            players, rules.seats_in(stage), stage.advance, rules.may_be_short(stage)
        )

    def _results_by_slot(
        self, played: Round, seed_of: dict[int, int]
    ) -> dict[int, tuple[list[int], dict[int, int], int | None, bool]]:
        deductions = self.state.deductions_in(played.stage, played.number)
        results: dict[int, tuple[list[int], dict[int, int], int | None, bool]] = {}
        for table, result in played.tables:
            cuts = [deductions.get(entry) for entry in table.entries]
            seats = official_result(result.totals, cuts, self.state.regulations.match_points)
            totals, places = [each.hand_points for each in seats], [each.place for each in seats]
            # The higher seed takes a tie, and a filler goes nowhere.
            ranked = sorted(
                (place, seed_of[entry], entry)
                for entry, place in zip(table.entries, places, strict=True)
                if entry in seed_of
            )
            scored = dict(zip(table.entries, totals, strict=True)) if result.scored_hands else {}
            results[table.slot] = ([e for *_, e in ranked], scored, table.number, result.confirmed)
        return results


def rounds_played(bracket: Bracket, rules: Regulations, stage: int) -> int:
    """It stops once no more are left than the next stage takes."""
    later = rules.stages[stage + 1 :]
    taken = (later[0].players or 0) if later else 0
    for played in range(1, len(bracket)):
        if sum((source.round or 0) <= played for source in _sources(bracket, played)) <= taken:
            return played
    return len(bracket)


def _sources(bracket: Bracket, start: int) -> Iterator[Source]:
    return (source for tables in bracket[start:] for table in tables for source in table)

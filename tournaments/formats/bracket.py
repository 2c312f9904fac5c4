"""A knockout's bracket, filled in from the results so far."""

from collections.abc import Sequence
from typing import NamedTuple

from scoring.tallies import Sheet, table_result
from tournaments.domain.events import Layout
from tournaments.domain.state import Round, TournamentState
from tournaments.draws.brackets import Source, plan_bracket


class BracketTable(NamedTuple):
    """One table of the bracket."""

    sources: Sequence[Source]
    # Who has earned each seat, or None while that is not known.
    earned: list[int | None]
    # Once it is published: who sits there, best first as far as it has been played.
    order: list[int]
    totals: dict[int, int]
    number: int | None
    decided: bool


def layout_of(state: TournamentState, stage: int, rounds: Sequence[Round]) -> Layout:
    """It is settled by the stage's first published round."""
    if rounds:
        return rounds[0].layout
    seeds = [entry for entry in state.field_of(stage) if state.may_play(entry)]
    if len(seeds) < 2:
        return Layout([seeds])
    rules, (plan, *later) = state.regulations, state.regulations.stages[stage:]
    bracket = plan_bracket(len(seeds), rules.seats_in(plan), plan.advance, rules.may_be_short(plan))
    if later and later[0].players:
        # It stops once no more are left than the next stage takes.
        for played in range(1, len(bracket)):
            if _still_in(bracket, played) <= later[0].players:
                return Layout([seeds], bracket, played)
    return Layout([seeds], bracket, len(bracket))


def filled_in(
    state: TournamentState, layout: Layout, rounds: Sequence[Round]
) -> list[list[BracketTable]]:
    seeds = layout.groups[0]
    seed_of = {entry: place for place, entry in enumerate(seeds)}
    boxes: list[list[BracketTable]] = []

    def earner(source: Source) -> int | None:
        if not (source.round and source.table and source.place):
            return seeds[(source.seed or 0) - 1]
        box = boxes[source.round - 1][source.table - 1]
        return (
            box.order[source.place - 1] if box.decided and source.place <= len(box.order) else None
        )

    for place, tables in enumerate(layout.bracket):
        played = rounds[place] if place < len(rounds) else None
        results = _results_by_slot(state, played, seed_of) if played else {}
        column = []
        for slot, sources in enumerate(tables, 1):
            earned = [earner(source) for source in sources]
            if slot in results:
                column.append(BracketTable(sources, earned, *results[slot]))
                continue
            # A table with too few to play is a walkover, in the order of the seeds.
            through = [e for e in earned if e and played and e in played.seating.byes]
            column.append(
                BracketTable(
                    sources,
                    earned,
                    sorted(through, key=seed_of.__getitem__),
                    {},
                    None,
                    bool(played),
                )
            )
        boxes.append(column)
    return boxes


def progress(boxes: Sequence[Sequence[BracketTable]]) -> dict[int, tuple[int, int]]:
    """Each player's furthest round, and their place in it: 0 if it is still to come."""
    reached: dict[int, tuple[int, int]] = {}
    for number, column in enumerate(boxes, 1):
        for box in column:
            if box.decided or box.number:
                scored = bool(box.totals) or box.decided
                reached |= {e: (number, place * scored) for place, e in enumerate(box.order, 1)}
            else:
                reached |= {entry: (number, 0) for entry in box.earned if entry}
    return reached


def due_in(column: Sequence[BracketTable]) -> list[int]:
    return sorted(entry for box in column for entry in box.earned if entry)


def advancing_from(layout: Layout, number: int, slot: int) -> int:
    later = (source for tables in layout.bracket[number:] for table in tables for source in table)
    return sum((source.round, source.table) == (number, slot) for source in later)


def _still_in(bracket: Sequence[Sequence[Sequence[Source]]], played: int) -> int:
    later = (source for tables in bracket[played:] for table in tables for source in table)
    return sum((source.round or 0) <= played for source in later)


def _results_by_slot(
    state: TournamentState, played: Round, seed_of: dict[int, int]
) -> dict[int, tuple[list[int], dict[int, int], int, bool]]:
    deductions = state.deductions_in(played.stage, played.number)
    results = {}
    for table, result in played.tables:
        totals, places = table_result(Sheet(table.entries, result.totals), deductions)
        # The higher seed takes a tie, and a filler goes nowhere.
        ranked = sorted(
            (place, seed_of[entry], entry)
            for entry, place in zip(table.entries, places, strict=True)
            if entry in seed_of
        )
        scored = dict(zip(table.entries, totals, strict=True)) if result.scored_hands else {}
        results[table.slot] = ([e for *_, e in ranked], scored, table.number, result.confirmed)
    return results

"""Where a player who missed the draw can sit down, with nobody else moved from a table."""

from collections.abc import Iterator
from itertools import zip_longest

from tournaments.domain.events import DrawnTable, Seating
from tournaments.domain.state import Round, TournamentState
from tournaments.formats.registry import format_of


def unseated(state: TournamentState, played: Round) -> list[int]:
    placed = set(played.placed)
    return [e for e in state.active if e not in placed and played.stage == state.stage_number]


def tables_for(state: TournamentState, played: Round, entry: int) -> Iterator[DrawnTable]:
    """Each as it would be with them: a short table, a filler's, or a new one for the byes."""
    stage_format, rules = format_of(state), state.regulations
    slots, seats = stage_format.slots_for(played, entry), rules.seats_in(state.stage)
    for table, result in zip_longest(played.seating.tables, played.results):
        if table.slot not in slots or (result and (result.hands or result.ever_confirmed)):
            continue
        fillers = [each for each in table.entries if state.entrants[each].filler]
        if len(table.entries) < seats and len(table.entries) + 1 in state.table_sizes:
            yield DrawnTable(table.number, [*table.entries, entry], table.slot)
        elif fillers:
            entries = [entry if each == fillers[-1] else each for each in table.entries]
            yield DrawnTable(table.number, entries, table.slot)
    if played.results and all(result.confirmed for result in played.results):
        return
    number = max((table.number for table in played.seating.tables), default=0) + 1
    for slot in sorted(slots):
        byes = filter(state.may_play, played.seating.byes)
        waiting = [each for each in byes if slot in stage_format.slots_for(played, each)]
        if len(waiting) + 1 >= max(seats - rules.may_be_short(state.stage), 2):
            yield DrawnTable(number, [*waiting[: seats - 1], entry], slot)
            number += 1


def with_table(seating: Seating, table: DrawnTable) -> Seating:
    others = [each for each in seating.tables if each.number != table.number]
    byes = [each for each in seating.byes if each not in table.entries]
    return Seating(sorted([*others, table], key=lambda each: each.number), byes)

"""Numbering a round's tables, and checking a seating before it is published."""

from collections import Counter
from collections.abc import Sequence
from itertools import count

from frame.phrases import Phrase, phrase
from frame.refusals import Refused
from tournaments.domain.events import DrawnTable, Seating
from tournaments.domain.state import Round, TournamentState
from tournaments.formats.registry import format_of


def numbered(state: TournamentState, tables: Sequence[DrawnTable]) -> list[DrawnTable]:
    """In their order, except that a player who can't move keeps their table's number all day."""
    numbers: dict[int, int] = {}
    for place, table in enumerate(tables):
        wanted = {state.entrants[entry].fixed_table for entry in table.entries}
        if free := [n for n in wanted if n and n not in numbers.values()]:
            numbers[place] = min(free)
    taken = set(numbers.values())
    others = (number for number in count(1) if number not in taken)
    given = [
        DrawnTable(numbers.get(n) or next(others), t.entries, t.slot) for n, t in enumerate(tables)
    ]
    return sorted(given, key=lambda table: table.number)


def arranged(
    state: TournamentState, draft: Round, tables: Sequence[Sequence[int]], byes: Sequence[int]
) -> Seating:
    """A seating made by hand, or a refusal that names who is wrong in it."""
    check_numbers(state, [*(entry for table in tables for entry in table), *byes])
    stage_format = format_of(state)
    drawn = [DrawnTable(0, list(table), stage_format.slot_of(draft, table)) for table in tables]
    seating = Seating(numbered(state, drawn), list(byes))
    check_seating(state, draft._replace(seating=seating))
    stage_format.check_by_hand(draft, seating)
    return seating


def check_numbers(state: TournamentState, entries: Sequence[int]) -> None:
    if unknown := sorted(set(entries) - set(state.entrants)):
        raise _wrong(phrase("No player has the number %(numbers)s.", numbers=unknown[:30]))


def check_seating(state: TournamentState, draft: Round) -> None:
    """Everyone who plays has one seat or a bye, nobody else has, and each table can play."""
    placed = Counter(draft.placed)
    expected = format_of(state).to_seat(draft)
    if twice := [entry for entry, times in placed.items() if times > 1]:
        raise _wrong(phrase("These are placed twice: %(names)s.", names=state.named(twice)))
    if missing := [entry for entry in expected if entry not in placed]:
        raise _wrong(
            phrase("These have no seat and no bye: %(names)s.", names=state.named(missing))
        )
    if extra := sorted(placed.keys() - {*expected, *state.fillers}):
        raise _wrong(
            phrase("These are not playing this round: %(names)s.", names=state.named(extra))
        )
    for table in draft.seating.tables:
        size = len(table.entries)
        if size not in state.table_sizes or size > state.regulations.seats_in(state.stage):
            cause = phrase(
                "These can't make one table: %(names)s.", names=state.named(table.entries)
            )
            raise _wrong(cause)


def away_from_their_tables(state: TournamentState, seating: Seating) -> list[int]:
    return [
        entry
        for table in seating.tables
        for entry in table.entries
        if state.entrants[entry].fixed_table not in (None, table.number)
    ]


def _wrong(cause: Phrase) -> Refused:
    return Refused("bad_seating", cause)

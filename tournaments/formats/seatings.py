"""Numbering a round's tables, and checking a seating before it is published."""

from collections import Counter
from collections.abc import Sequence
from itertools import count

from frame.phrases import Phrase, phrase
from frame.refusals import Refused
from tournaments.domain.events import Seating, Table
from tournaments.domain.state import Book, Round
from tournaments.formats import bracket


def numbered(book: Book, tables: Sequence[Table]) -> list[Table]:
    """In their order, except that a player who can't move keeps their table's number all day."""
    numbers: dict[int, int] = {}
    for place, table in enumerate(tables):
        wanted = {book.entrants[entry].fixed_table for entry in table.entries}
        if free := [n for n in wanted if n and n not in numbers.values()]:
            numbers[place] = min(free)
    taken = set(numbers.values())
    others = (number for number in count(1) if number not in taken)
    given = [Table(numbers.get(n) or next(others), t.entries, t.slot) for n, t in enumerate(tables)]
    return sorted(given, key=lambda table: table.number)


def arranged(
    book: Book, draft: Round, tables: Sequence[Sequence[int]], byes: Sequence[int]
) -> Seating:
    """A seating made by hand, or a refusal that names who is wrong in it."""
    placed = [*(entry for table in tables for entry in table), *byes]
    if unknown := sorted(set(placed) - set(book.entrants)):
        raise _wrong(phrase("No player has the number %(numbers)s.", numbers=unknown[:30]))
    slots = _slots(book, draft)
    seating = Seating(
        numbered(book, [Table(0, list(table), _slot_of(book, table, slots)) for table in tables]),
        list(byes),
    )
    check_seating(book, draft._replace(seating=seating))
    if book.stage.kind == "knockout" and _by_slot(book, seating) != _by_slot(book, draft.seating):
        raise _wrong(phrase("In a knockout the bracket decides who meets. Only seats can change."))
    return seating


def check_seating(book: Book, draft: Round) -> None:
    """Everyone who plays has one seat or a bye, nobody else has, and each table can play."""
    placed = Counter(draft.placed)
    expected = _expected(book, draft)
    if twice := [entry for entry, times in placed.items() if times > 1]:
        raise _wrong(phrase("These are placed twice: %(names)s.", names=book.named(twice)))
    if missing := [entry for entry in expected if entry not in placed]:
        raise _wrong(phrase("These have no seat and no bye: %(names)s.", names=book.named(missing)))
    if extra := sorted(placed.keys() - {*expected, *book.fillers}):
        raise _wrong(
            phrase("These are not playing this round: %(names)s.", names=book.named(extra))
        )
    for table in draft.seating.tables:
        size = len(table.entries)
        if size not in book.table_sizes or size > book.regulations.seats_in(book.stage):
            cause = phrase(
                "These can't make one table: %(names)s.", names=book.named(table.entries)
            )
            raise _wrong(cause)


def away_from_their_tables(book: Book, seating: Seating) -> list[int]:
    return [
        entry
        for table in seating.tables
        for entry in table.entries
        if book.entrants[entry].fixed_table not in (None, table.number)
    ]


def _expected(book: Book, draft: Round) -> list[int]:
    earlier = book.rounds_in(book.stage_number)
    if book.stage.kind != "knockout" or not earlier:
        return book.active
    columns = bracket.filled_in(book, draft.layout, earlier)[len(earlier) :]
    return [e for column in columns for e in bracket.due_in(column) if book.may_play(e)]


def _slots(book: Book, draft: Round) -> dict[int, int]:
    if book.stage.kind == "groups":
        return {e: slot for slot, group in enumerate(draft.layout.groups, 1) for e in group}
    return {entry: table.slot for table in draft.seating.tables for entry in table.entries}


def _slot_of(book: Book, table: Sequence[int], slots: dict[int, int]) -> int:
    found = {slots.get(entry, 0) for entry in table if not book.entrants[entry].filler}
    if book.stage.kind == "groups" and (len(found) > 1 or 0 in found):
        raise _wrong(phrase("These are not all of one group: %(names)s.", names=book.named(table)))
    return max(found | {1})


def _by_slot(book: Book, seating: Seating) -> set[frozenset[int]]:
    return {
        frozenset(entry for entry in table.entries if not book.entrants[entry].filler)
        for table in seating.tables
    }


def _wrong(cause: Phrase) -> Refused:
    return Refused("bad_seating", cause)

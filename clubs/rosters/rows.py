"""The rows of one import, read from its files as the user's answers direct."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec
from django.utils import timezone
from django.utils.translation import gettext

from clubs.members.details import clean_details
from clubs.names.details import Details
from clubs.rosters.uploads import naming_the_file
from frame.phrases import quoted
from frame.refusals import Refused
from sheets import limits
from sheets.files import ListFile
from sheets.guesses import Guess
from sheets.people import ListedPerson
from sheets.rosters import Roster, no_list_found, read_roster


class ImportRow(msgspec.Struct, omit_defaults=True):
    details: Details
    file: str = ""
    file_index: int = 0
    # Counts the files and their sheets. Two rows of one table are never one person.
    table: int = 0
    place: str = ""
    plays: bool = True
    # A leader's or a coach's.
    role: str = ""
    # The birth year was worked out from an age, so it may be a year or two off.
    by_age: bool = False
    # It has the layout of the members' download, and a number.
    is_exported: bool = False
    notes: list[str] = []
    # Why it can't be imported.
    refusal: str = ""
    # The row's text, if it was taken for a note or an example.
    passed_over: str = ""
    # An official who is named around the table, and not in it.
    is_beside_table: bool = False
    is_repeat: bool = False


@dataclass
class Reading:
    rows: list[ImportRow] = field(default_factory=list)
    # Each with its file's place among the files, and the names of that file and its sheet.
    guesses: list[tuple[int, str, str, Guess]] = field(default_factory=list)
    # For each file in which nobody was found.
    unread: list[Refused] = field(default_factory=list)


def read_rows(files: Sequence[ListFile], answers: Mapping[str, str]) -> Reading:
    reading = Reading()
    rows, people = reading.rows, 0
    for at, file in enumerate(files):
        try:
            roster = read_roster(file, answers, f"{at}.")
        except Refused as refusal:
            raise naming_the_file(file.name, refusal) from None
        people += len(roster.people)
        if people > limits.MOST_PEOPLE or len(rows) > limits.MOST_FILLED_ROWS:
            raise limits.too_many_rows()
        name = quoted(file.name)
        reading.guesses += [(at, name, sheet, guess) for sheet, guess in roster.guesses]
        if roster.is_empty and not any(g.value == "skip" != g.guessed for _, g in roster.guesses):
            reading.unread.append(naming_the_file(file.name, no_list_found()))
        rows += _rows_of(roster, at, name, rows[-1].table + 1 if rows else 0)
    return reading


def _rows_of(roster: Roster, at: int, file: str, first_table: int) -> Iterator[ImportRow]:
    found = [(each.place, _row_of(each)) for each in roster.people]
    for official in roster.officials:
        found.append((official.place, row := _row_of(official)))
        row.is_beside_table = True
    for each in roster.refused:
        row = ImportRow({"name": quoted(each.name)}, refusal=each.cause.say(gettext))
        found.append((each.place, row))
    for each in roster.repeated:
        row = ImportRow({"name": each.name}, notes=[each.cause.say(gettext)], is_repeat=True)
        found.append((each.place, row))
    for note in roster.passed_over:
        row = _row_of(note.person) if note.person else ImportRow({"name": ""})
        row.passed_over = quoted(note.text)
        found.append((note.place, row))
    tables = {sheet: n for n, sheet in enumerate(dict.fromkeys(p.sheet for p, _ in found))}
    for place, row in sorted(found, key=lambda each: (tables[each[0].sheet], each[0].row)):
        row.file_index, row.file, row.place = at, file, place.said.say(gettext)
        row.table = first_table + tables[place.sheet]
        yield row


def _row_of(person: ListedPerson) -> ImportRow:
    born = person.birth_year or (person.age and timezone.localdate().year - person.age)
    given: dict[str, Any] = {
        "name": person.name,
        "number": person.number,
        "unit": person.unit,
        "phone": person.phone_as_typed or person.phone,
        "sex": person.sex,
        "birth_year": born,
        "joined": person.joined,
        "left": person.left,
    }
    # An empty cell never clears what the club already knows.
    details = msgspec.convert({key: value for key, value in given.items() if value}, Details)
    row = ImportRow(
        details,
        plays=person.plays,
        role=person.role or "",
        by_age=not person.birth_year,
        is_exported=person.is_verbatim,
        notes=[doubt.say(gettext) for doubt in person.doubts],
    )
    try:
        row.details = clean_details(details)
    except Refused as refusal:
        row.refusal = refusal.say(gettext)
    # Cleaned later, and only the columns that are kept.
    row.details["extra"] = dict(person.extras)
    return row

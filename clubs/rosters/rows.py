"""The rows of one import, read from its files. The preview page carries them until it is sent."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from django.core import signing
from django.utils import timezone
from django.utils.translation import gettext

from clubs.members.details import Details, clean_details
from frame.phrases import phrase, quoted
from frame.refusals import Refused
from sheets.people import ListedPerson
from sheets.rosters import Roster, read_roster

MOST_FILES = 100
MOST_ROWS = 20_000
# A form's fields may take 2.5 MiB in all.
LONGEST_PACKED = 2_000_000


class ImportRow(msgspec.Struct, omit_defaults=True):
    file: str
    # Counts the files and their sheets. Two rows of one table are never one person.
    table: int
    place: str
    details: Details
    plays: bool = True
    # The birth year was worked out from an age, so it may be a year or two off.
    by_age: bool = False
    notes: list[str] = []
    # Why it can't be imported.
    refusal: str = ""
    passed_over: bool = False


def read_rows(files: Sequence[tuple[str, bytes]]) -> list[ImportRow]:
    """Each file is a name and its content. Pasted text has no name."""
    if not 1 <= len(files) <= MOST_FILES:
        cause = phrase("Choose from 1 to %(limit)s files, or paste a list.", limit=MOST_FILES)
        raise Refused("bad_count", cause)
    rows: list[ImportRow] = []
    for name, data in files:
        try:
            roster = read_roster(data)
        except Refused as refusal:
            if not name:
                raise
            cause = phrase("%(file)s: %(cause)s", file=quoted(name), cause=refusal.say(gettext))
            raise Refused(refusal.code, cause) from None
        if (
            len(rows) + len(roster.people) + len(roster.refused) + len(roster.passed_over)
            > MOST_ROWS
        ):
            raise _too_many_rows()
        rows += _rows_of(roster, quoted(name), rows[-1].table + 1 if rows else 0)
    return rows


def pack(rows: list[ImportRow]) -> str:
    packed = signing.dumps(msgspec.to_builtins(rows), salt=__name__, compress=True)
    if len(packed) > LONGEST_PACKED:
        raise _too_many_rows()
    return packed


def unpack(packed: str) -> list[ImportRow]:
    try:
        return msgspec.convert(signing.loads(packed, salt=__name__), list[ImportRow])
    except (signing.BadSignature, msgspec.ValidationError):
        cause = phrase("This preview is no longer valid. Choose the files again.")
        raise Refused("bad_preview", cause) from None


def _too_many_rows() -> Refused:
    cause = phrase(
        "This is too much for one import, which takes up to %(limit)s rows. Split the list.",
        limit=MOST_ROWS,
    )
    return Refused("too_large", cause)


def _rows_of(roster: Roster, file: str, first_table: int) -> Iterator[ImportRow]:
    found = [(each.place, _row_of(each, file)) for each in roster.people]
    for each in roster.refused:
        row = ImportRow(file, 0, "", {"name": quoted(each.name)}, refusal=each.cause.say(gettext))
        found.append((each.place, row))
    for place, text in roster.passed_over:
        found.append((place, ImportRow(file, 0, "", {"name": quoted(text)}, passed_over=True)))
    tables = {sheet: at for at, sheet in enumerate(dict.fromkeys(p.sheet for p, _ in found))}
    for place, row in sorted(found, key=lambda each: (tables[each[0].sheet], each[0].row)):
        row.table, row.place = first_table + tables[place.sheet], place.said.say(gettext)
        yield row


def _row_of(person: ListedPerson, file: str) -> ImportRow:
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
    notes = [doubt.say(gettext) for doubt in person.doubts]
    row = ImportRow(file, 0, "", details, person.plays, not person.birth_year, notes)
    try:
        row.details = clean_details(details)
    except Refused as refusal:
        row.refusal = refusal.say(gettext)
    # Cleaned later, and only the columns that are kept.
    row.details["extra"] = dict(person.extras)
    return row

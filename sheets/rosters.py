"""The people in an entry form or a members' list."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace

from frame.phrases import Phrase, phrase
from frame.refusals import Refused
from sheets.cells import Sheet
from sheets.fields import Field, normalized
from sheets.files import open_sheets
from sheets.people import ListedPerson, RowLocation, may_be_one, read_person
from sheets.sections import SheetContents, read_under_headers, read_without_header

_SAMPLE_SHEET = re.compile("示例|样例|范例|样表|说明|example|sample|instructions")
# A name and phone that more rows share than this are a placeholder, and prove nothing.
_MOST_COMPARED = 20


@dataclass(frozen=True, slots=True)
class Problem:
    place: RowLocation
    cause: Phrase
    name: str = ""


@dataclass
class Roster:
    people: list[ListedPerson] = field(default_factory=list)
    # Rows that gave nobody, though they seem meant to.
    refused: list[Problem] = field(default_factory=list)
    # The notes and examples among the rows, for the reader to see that nobody was missed.
    passed_over: list[tuple[RowLocation, str]] = field(default_factory=list)

    @property
    def problems(self) -> list[Problem]:
        doubts = [Problem(p.place, doubt, p.name) for p in self.people for doubt in p.doubts]
        return sorted([*self.refused, *doubts], key=lambda each: (each.place.sheet, each.place.row))


def read_roster(data: bytes) -> Roster:
    sheets_read = _read_sheets(open_sheets(data))
    roster = Roster()
    for sheet, contents in sheets_read:
        name = sheet.name if len(sheets_read) > 1 else ""
        for line in contents.lines():
            place = RowLocation(line.row, name)
            try:
                roster.people.append(read_person(place, line.cells, line.extras))
            except Refused as refusal:
                roster.refused.append(Problem(place, refusal.cause, line.cells.get(Field.NAME, "")))
        for row in contents.passed_over:
            roster.passed_over.append((RowLocation(row.number, name), " ".join(row.cells.values())))
    if not roster.people and not roster.refused:
        last = RowLocation(sheets_read[0][0].rows[-1].number)
        roster.refused.append(Problem(last, phrase("There is a header, but no name under it.")))
    _drop_repeats(roster)
    return roster


def _read_sheets(sheets: list[Sheet]) -> list[tuple[Sheet, SheetContents]]:
    """Every sheet with people; hidden sheets and samples only if no other has any."""
    if not any(sheet.rows for sheet in sheets):
        raise Refused("empty", phrase("The file is empty. Choose the one that has the names."))
    usual = [s for s in sheets if not s.hidden and not _SAMPLE_SHEET.search(normalized(s.name))]
    unfilled: list[tuple[Sheet, SheetContents]] = []
    for read, chosen in (
        (read_under_headers, usual),
        (read_without_header, usual),
        (read_under_headers, sheets),
    ):
        sheets_read = [(sheet, read(sheet)) for sheet in chosen]
        if filled := [each for each in sheets_read if any(part.lines for part in each[1].sections)]:
            return filled
        unfilled += [each for each in sheets_read if each[1].sections]
        if any(
            len(contents.sections[0].header.headings) > 1
            for _, contents in unfilled
            if contents.sections[0].header
        ):
            break
    if unfilled:
        return unfilled[:1]
    cause = phrase(
        "No list of people was found. Put a header above the names, with 姓名 or Name in it, "
        "and save the table as an .xlsx or CSV file."
    )
    raise Refused("no_table", cause)


def _drop_repeats(roster: Roster) -> None:
    """One name with one phone is one person, such as a leader listed again among the players."""
    kept: list[ListedPerson] = []
    seen: dict[tuple[str, str | None], list[int]] = defaultdict(list)
    for person in roster.people:
        alike = seen[person.name, person.phone] if person.phone else []
        first = next((at for at in alike[:_MOST_COMPARED] if may_be_one(kept[at], person)), None)
        if first is None:
            alike.append(len(kept))
            kept.append(person)
            continue
        kept[first] = replace(kept[first], plays=kept[first].plays or person.plays)
        cause = phrase(
            "The same name and phone as in row %(row)s, so counted once.", row=kept[first].place.row
        )
        roster.refused.append(Problem(person.place, cause, person.name))
    roster.people = kept

"""Going down a sheet's tables, and dividing their people into sections by unit."""

from dataclasses import replace

from frame.phrases import phrase, quoted
from sheets import chains, surrounding_text
from sheets.cells import Sheet, SheetRow, column_letters
from sheets.contents import Section, SheetContents
from sheets.fields import FIELD_LABELS, Field, field_of
from sheets.guesses import Guesses
from sheets.headers import Header, header_at
from sheets.labelled_forms import officials_in
from sheets.table_rows import has_left, is_exported_row, is_person, is_unfilled, people_in_row
from sheets.values import says_former

_MOST_HEADERS_SHOWN = 20
_COLUMN_OPTIONS = {**FIELD_LABELS, "other": phrase("Something else")}


def read_tables(sheet: Sheet, guesses: Guesses, given: Header | None = None) -> SheetContents:
    """The tables under the sheet's own headers, or else the one under the header that is given."""
    reader = _TableReader(sheet, guesses)
    for at, row in enumerate(sheet.rows):
        header = reader.header
        if header and row.number < header.first_row:
            continue
        if given:
            if not header and row.number >= given.first_row - bool(given.headings):
                reader.begin_table(given, at)
                if given.headings:
                    continue
        elif not (header and is_exported_row(row, header)):
            found = header_at(sheet.rows, at, within_table=header is not None)
            if found and not (sheet.ragged and _is_prose(row)):
                reader.begin_table(found, at)
                continue
        reader.read(row)
    return reader.finish()


class _TableReader:
    def __init__(self, sheet: Sheet, guesses: Guesses) -> None:
        self.header: Header | None = None
        self._sheet, self._guesses, self._contents = sheet, guesses, SheetContents()
        # A unit, and its officials, named since the last person: they belong to what comes next.
        self._next = Section()
        self._is_named = self._are_former = False
        self._tables: dict[str, int] = {}

    def begin_table(self, header: Header, at: int) -> None:
        self.header = self._as_answered(header, self._sheet.rows[at : at + 5])
        self._begin_section()

    def read(self, row: SheetRow) -> None:
        header, texts = self.header, list(row.cells.values())
        found = list(people_in_row(row, header, self._sheet.ragged)) if header and texts else []
        people = [each for each in found if header and is_person(each, row, header)]
        if len(texts) == 1 and header and says_former(texts[0]):
            self._are_former, people, found = True, [], []
        if people and not self._are_former and not has_left(people[0]):
            if self._next.unit:
                self._begin_section()
            self._contents.add(people)
            self._contents.sections[-1].officials += self._next.officials
            self._next, self._is_named = Section(), False
        elif texts and (people or not self._takes_as_heading(row, texts)):
            if not header:
                self._contents.titles += texts
            elif not is_unfilled(row, header):
                self._contents.pass_over(row.number, " ".join(texts), next(iter(found), None))

    def finish(self) -> SheetContents:
        sections = self._contents.sections
        if len(sections) == 1 and not sections[0].unit:
            # Some forms have the unit sign at the foot.
            sections[0].unit, sections[0].label = self._next.unit, self._next.label
        if sections:
            sections[-1].officials += self._next.officials
        return self._contents

    def _begin_section(self) -> None:
        sections, section = self._contents.sections, self._next
        if sections and not self._is_named:
            section.unit, section.label = sections[-1].unit, sections[-1].label
        if sections and not sections[-1].people and self.header is sections[-1].header:
            section.officials += sections.pop().officials
        sections.append(replace(section, header=self.header))
        self._next, self._is_named = Section(), False

    def _takes_as_heading(self, row: SheetRow, texts: list[str]) -> bool:
        """Note the unit and the officials that the row names, if it names any."""
        officials, unit = officials_in(row), surrounding_text.unit_named_in(texts)
        if unit is None and not self._next.unit and surrounding_text.is_unit_alone(texts):
            unit = surrounding_text.unit_alone(texts)
        sections = self._contents.sections
        if unit and sections and not self._is_named:
            # Those who signed under the last table are its officials.
            sections[-1].officials += self._next.officials
            self._next.officials = []
        if unit:
            self._next.unit, self._next.label = unit, surrounding_text.unit_label("\t".join(texts))
        if unit is not None:
            self._is_named, self._are_former = True, False
        self._next.officials += officials
        return unit is not None or bool(officials)

    def _as_answered(self, header: Header, rows: list[SheetRow]) -> Header:
        """A header that is repeated down the sheet is asked about once."""
        table = self._tables.setdefault(repr(header.headings), len(self._tables))
        if table >= _MOST_HEADERS_SHOWN:
            return header
        body = [row.cells for row in rows if row.number >= header.first_row]
        fields: dict[int, Field | None] = {}
        for column, guessed in header.fields.items():
            example = next((cells[column] for cells in body if column in cells), "")
            shown = header.headings.get(column) or f"{example} …"
            letters = column_letters(column)
            answer = self._guesses.decide(
                f"column{table or ''}.{letters}",
                phrase("Column %(letters)s: %(heading)s", letters=letters, heading=quoted(shown)),
                _COLUMN_OPTIONS,
                guessed or "other",
            )
            fields[column] = None if answer == "other" else Field(answer)
        return replace(header, fields=fields)


def _is_prose(row: SheetRow) -> bool:
    """A sentence is no header for having the word "name" in it, nor is 一、参赛人员."""
    if chains.without_heading_number(row.line) != row.line:
        return True
    return 2 * sum(bool(field_of(word)) for word in row.cells.values()) < len(row.cells)

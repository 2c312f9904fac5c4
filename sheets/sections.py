"""Reading a sheet's tables, and telling their people from units' names, notes and examples."""

import re
from collections.abc import Iterator
from dataclasses import replace

from frame.phrases import phrase, quoted
from sheets import free_text, surrounding_text
from sheets.cells import Sheet, SheetRow, column_letters
from sheets.contents import PersonCells, Section, SheetContents
from sheets.fields import FIELD_LABELS, Field, field_of
from sheets.guesses import Guesses
from sheets.headers import Header, PersonColumns, header_at
from sheets.labelled_forms import officials_in
from sheets.names import looks_like_name
from sheets.values import is_nothing, is_role, says_former, sex_of

_NAMES = (Field.NAME, Field.SURNAME, Field.GIVEN_NAME)
# With one of these a row is somebody's, even if the name was forgotten.
_PERSONAL = (Field.PHONE, Field.SEX, Field.AGE, Field.BIRTH)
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
        elif not (header and _is_exported(row, header)):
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
        found = list(_people_in(row, header, self._sheet.ragged)) if header and texts else []
        people = [each for each in found if header and _is_person(each, row, header)]
        if len(texts) == 1 and header and says_former(texts[0]):
            self._are_former, people, found = True, [], []
        if people and not self._are_former and not _has_left(people[0]):
            if self._next.unit:
                self._begin_section()
            self._contents.sections[-1].people += people
            self._contents.sections[-1].officials += self._next.officials
            self._next, self._is_named = Section(), False
        elif texts and (people or not self._takes_as_heading(row, texts)):
            if not header:
                self._contents.titles += texts
            elif not _is_unfilled(row, header):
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
    """A sentence is no header for having the word "name" in it."""
    return 2 * sum(bool(field_of(word)) for word in row.cells.values()) < len(row.cells)


def _is_exported(row: SheetRow, header: Header) -> bool:
    """A member's row in our own download has a number and a name."""
    if not header.is_exported:
        return False
    number, name = [*header.fields][:2]
    return (
        number in row.cells
        and name in row.cells
        and row.cells[number] != header.headings.get(number)
        and not surrounding_text.is_footer(row.cells[number])
    )


def _has_left(person: PersonCells) -> bool:
    """With a date of leaving they come in as a former member. Without one, none is invented."""
    said = (person.cells.get(field, "") for field in (Field.STATUS, Field.REMARK))
    return any(map(says_former, said)) and Field.LEFT not in person.cells


def _people_in(row: SheetRow, header: Header, ragged: bool) -> Iterator[PersonCells]:
    is_loose = ragged and len(row.cells) != len(header.headings)
    # Somebody may have typed a line under the cells that they pasted.
    if is_loose or (len(row.cells) == 1 < len(header.fields) and re.search("[，, ]", row.line)):
        found = free_text.people_in(row.line, one_name=Field.UNIT in header.fields.values())
        if is_loose or (found and all(looks_like_name(each[Field.NAME]) for each in found)):
            yield from (PersonCells(row.number, each) for each in found)
            return
    for at, block in enumerate(header.blocks):
        person = _person_in(row, block, at)
        if _is_exported(row, header):
            yield replace(person, is_verbatim=True)
        else:
            yield from _names_in_cell(person)


def _person_in(row: SheetRow, block: PersonColumns, at: int) -> PersonCells:
    cells, shown = {Field.ROLE: block.role} if block.role else {}, row.merged | row.cells
    for field, columns in block.columns.items():
        given = [shown[column] for column in columns if column in shown]
        if len(given) > 1:
            given.sort(key=lambda text: (is_nothing(text), not _is_best(field, text)))
        if given:
            cells[field] = given[0]
    # A name merged over two rows is one person, so the second row is nobody's.
    if any(column in row.merged for name in _NAMES for column in block.columns.get(name, ())):
        cells = {}
    extras = {label: shown[column] for column, label in block.extras.items() if column in shown}
    return PersonCells(row.number, cells, extras, at)


def _names_in_cell(person: PersonCells) -> list[PersonCells]:
    """One cell may hold a whole team, or a name with its phone."""
    text = person.cells.get(Field.NAME, "")
    if len(text) < 5 or surrounding_text.is_labelled(text):
        return [person]
    found = free_text.people_in(text)
    is_more = len(found) > 1 or any(Field.PHONE in each for each in found)
    if not is_more or not all(looks_like_name(each[Field.NAME]) for each in found):
        return [person]
    shared = {f: v for f, v in person.cells.items() if len(found) == 1 or f not in _PERSONAL}
    shared.pop(Field.NUMBER if len(found) > 1 else Field.NAME, None)
    first = {field: person.cells[field] for field in [Field.PHONE] if field in person.cells}
    return [
        replace(person, cells=shared | (first if each is found[0] else {}) | each) for each in found
    ]


def _is_best(field: Field, text: str) -> bool:
    """Of two columns for one thing: the mobile, not the landline; 领队, not the job at work."""
    return is_role(text) if field is Field.ROLE else field is Field.PHONE and text.startswith("1")


def _is_person(person: PersonCells, row: SheetRow, header: Header) -> bool:
    cells, texts = person.cells, list(row.cells.values())
    name = next((cells[part] for part in _NAMES if part in cells), "")
    if person.is_verbatim:
        return True
    if any(map(surrounding_text.is_example, (texts[0], name, cells.get(Field.REMARK, "")))):
        return False
    if not name and person.block and header.is_read_by_row:
        return False
    if sex_of(cells.get(Field.SEX, "")):
        return True
    if surrounding_text.is_footer(texts[0]):
        return False
    is_signed = surrounding_text.is_labelled(texts[0]) and not (is_role(texts[0]) and name)
    if is_signed or surrounding_text.is_labelled(name):
        return False
    details = [cells[field] for field in _PERSONAL if field in cells]
    if any(
        re.search(r"\d", text)
        for text in details
        if name or not surrounding_text.is_note(text) or text[-1].isdigit()
    ):
        return True
    if not any(map(str.isalnum, name)) or (is_nothing(name) and not name.isascii()):
        return False
    if cells.get(Field.NUMBER, cells.get(Field.SERIAL, "")).isdigit():
        return Field.NUMBER in cells or not _is_heading(name)
    if _is_heading(name):
        return False
    if is_role(cells.get(Field.ROLE, "")) and len(texts) > 1:
        return True
    names_unit = surrounding_text.unit_named_in(texts) is not None
    is_unit = len(name) > 3 and len(header.fields) > 1 and surrounding_text.is_unit_alone(texts)
    return not (names_unit or is_unit or surrounding_text.is_note(name))


def _is_heading(name: str) -> bool:
    return bool(is_role(name) or field_of(name)) and not name[-1].isdigit()


def _is_unfilled(row: SheetRow, header: Header) -> bool:
    """A spare line of the form, with only its number, role or unit printed."""
    printed = (Field.SERIAL, Field.NUMBER, Field.ROLE, Field.UNIT)
    return all(
        header.fields.get(column) in printed and (len(text) < 4 or is_role(text))
        for column, text in row.cells.items()
    )

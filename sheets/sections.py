"""Dividing a sheet into sections of people, apart from its headers, units' names and notes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from sheets import surrounding_text
from sheets.cells import Sheet, SheetRow
from sheets.fields import Field, field_of, normalized
from sheets.headerless import guess_fields, is_convincing
from sheets.headers import Header, PersonColumns, header_at
from sheets.values import is_nothing, is_role, sex_of

_NAMES = (Field.NAME, Field.SURNAME, Field.GIVEN_NAME)
# With one of these a row is somebody's, even if the name was forgotten.
_PERSONAL = (Field.PHONE, Field.SEX, Field.AGE, Field.BIRTH)
_DITTO = ("同上", "〃", '"', "′′", "''", "ditto")


@dataclass(frozen=True, slots=True)
class PersonCells:
    """The cells of one person, still as text."""

    row: int
    cells: dict[Field, str]
    extras: dict[str, str] = field(default_factory=dict)
    block: int = 0


@dataclass
class Section:
    """The people under one header, or under one unit's name."""

    header: Header | None
    unit: str
    lines: list[PersonCells] = field(default_factory=list)


@dataclass
class SheetContents:
    """The people found on one sheet."""

    sections: list[Section] = field(default_factory=list)
    # Rows under a header that were taken for notes or examples.
    passed_over: list[SheetRow] = field(default_factory=list)

    def lines(self) -> Iterator[PersonCells]:
        for section in self.sections:
            _fill_down(section)
            is_by_row = section.header is None or section.header.has_row_for_each_team
            yield from section.lines if is_by_row else sorted(section.lines, key=_reading_order)


def read_under_headers(sheet: Sheet) -> SheetContents:
    contents, header, unit, at = SheetContents(), None, "", 0
    # A unit named after the last header belongs to whatever comes next.
    named: str | None = None
    while at < len(sheet.rows):
        row = sheet.rows[at]
        found = header_at(sheet.rows, at, within_table=header is not None)
        if found and not (sheet.ragged and _is_prose(row)):
            header, unit, named = found, unit if named is None else named, None
            contents.sections.append(Section(header, unit))
            at += found.height
            continue
        at += 1
        if lines := list(_lines_in(row, header, sheet.ragged)) if header else []:
            if named and contents.sections[-1].lines:
                contents.sections.append(Section(header, ""))
            if named:
                contents.sections[-1].unit = unit = named
            contents.sections[-1].lines += lines
            named = None
        elif (name := _unit_in(row, named)) is not None:
            named = name
        elif header and not _is_unfilled(row, header):
            contents.passed_over.append(row)
    if named and len(contents.sections) == 1:
        # Some forms have the unit sign at the foot.
        contents.sections[0].unit = unit or named
    return contents


def read_without_header(sheet: Sheet) -> SheetContents:
    """Nothing, unless most rows look like people."""
    contents = SheetContents([Section(None, "")])
    for row in sheet.rows:
        cells = list(row.cells.values())
        if not cells:
            continue
        if len(cells) > 1 and all(field_of(cell) and not is_role(cell) for cell in cells):
            # A header after all, and it says that no column holds the names.
            return SheetContents()
        found = guess_fields(cells)
        is_person = is_convincing(found[0]) and not surrounding_text.is_footer(cells[0])
        if (unit := _unit_in(row, None)) is not None:
            contents.sections.append(Section(None, unit))
        elif is_person or not _is_not_a_person(cells, found[0]):
            contents.sections[-1].lines += [PersonCells(row.number, each) for each in found]
        else:
            contents.passed_over.append(row)
    lines = [line for section in contents.sections for line in section.lines]
    convincing = sum(is_convincing(line.cells) for line in lines)
    return (
        contents
        if 2 * convincing > len(lines) and convincing >= len(contents.passed_over)
        else SheetContents()
    )


def _is_prose(row: SheetRow) -> bool:
    """A sentence is no header for having the word "name" in it."""
    return 2 * sum(bool(field_of(word)) for word in row.cells.values()) < len(row.cells)


def _is_not_a_person(cells: list[str], found: dict[Field, str]) -> bool:
    is_heading = any(field_of(cell) and not is_role(cell) for cell in cells)
    name = found.get(Field.NAME)
    return (
        not name
        or is_heading
        or surrounding_text.is_footer(cells[0])
        or surrounding_text.is_note(name)
    )


def _unit_in(row: SheetRow, named: str | None) -> str | None:
    cells = list(row.cells.values())
    if not cells:
        return None
    if (unit := surrounding_text.unit_named_in(cells)) is not None:
        return unit or named or ""
    return (
        surrounding_text.unit_alone(cells)
        if not named and surrounding_text.is_unit_alone(cells)
        else None
    )


def _lines_in(row: SheetRow, header: Header, ragged: bool) -> Iterator[PersonCells]:
    texts = list(row.cells.values())
    if not texts or _is_example(row, header):
        return
    if ragged and len(texts) != len(header.headings):
        lines = [PersonCells(row.number, cells) for cells in guess_fields(texts)]
    else:
        lines = [_line(row, block, at) for at, block in enumerate(header.blocks)]
    yield from (line for line in lines if _is_person(line, texts, header))


def _line(row: SheetRow, block: PersonColumns, at: int) -> PersonCells:
    cells = {Field.ROLE: block.role} if block.role else {}
    for which, columns in block.columns.items():
        # A name merged over two rows is one person, so the second row is nobody's.
        shown = row.cells if which in _NAMES else row.merged | row.cells
        given = [shown[column] for column in columns if column in shown]
        if len(given) > 1:
            given.sort(key=lambda text: (is_nothing(text), not _is_best(which, text)))
        if given:
            cells[which] = given[0]
    if any(column in row.merged for column in block.columns.get(Field.NAME, ())):
        cells = {}
    shown = row.merged | row.cells
    extras = {label: shown[column] for column, label in block.extras.items() if column in shown}
    return PersonCells(row.number, cells, extras, at)


def _is_best(which: Field, text: str) -> bool:
    """Of two columns for one thing: the mobile, not the landline; 领队, not the job at work."""
    return is_role(text) if which is Field.ROLE else which is Field.PHONE and text.startswith("1")


def _is_person(line: PersonCells, texts: list[str], header: Header) -> bool:
    cells = line.cells
    name = next((cells[part] for part in _NAMES if part in cells), "")
    if sex_of(cells.get(Field.SEX, "")):
        return True
    if surrounding_text.is_footer(texts[0]):
        return False
    details = [cells[which] for which in _PERSONAL if which in cells]
    if any(
        re.search(r"\d", text)
        for text in details
        if name or not surrounding_text.is_note(text) or text[-1].isdigit()
    ):
        is_signed = surrounding_text.is_labelled(texts[0]) and not (is_role(texts[0]) and name)
        return not (is_signed or surrounding_text.is_labelled(name))
    is_heading = (is_role(name) or field_of(name)) and not name[-1].isdigit()
    if not any(map(str.isalnum, name)) or name == "无" or is_heading:
        return False
    if cells.get(
        Field.NUMBER, cells.get(Field.SERIAL, "")
    ).isdigit() and not surrounding_text.is_labelled(name):
        return True
    if texts[0] != name and surrounding_text.is_labelled(texts[0]) and not is_role(texts[0]):
        return False
    if is_role(cells.get(Field.ROLE, "")) and not surrounding_text.is_labelled(name):
        return True
    names_unit = surrounding_text.unit_named_in(texts) is not None
    is_unit = len(name) > 3 and len(header.headings) > 1 and surrounding_text.is_unit_alone(texts)
    return not (names_unit or is_unit or surrounding_text.is_note(name))


def _is_example(row: SheetRow, header: Header) -> bool:
    columns = header.blocks[0].columns
    telling = (min(row.cells), *columns.get(Field.NAME, ()), *columns.get(Field.REMARK, ()))
    return any(
        surrounding_text.is_example(row.cells[column]) for column in {*telling} & row.cells.keys()
    )


def _is_unfilled(row: SheetRow, header: Header) -> bool:
    """A spare line of the form, with only its number, role or unit printed."""
    printed = (Field.SERIAL, Field.NUMBER, Field.ROLE, Field.UNIT)
    return all(
        field_of(header.headings.get(column, "")) in printed and (len(text) < 4 or is_role(text))
        for column, text in row.cells.items()
    )


def _reading_order(line: PersonCells) -> tuple[int, int]:
    return line.block, line.row


def _fill_down(section: Section) -> None:
    carries = not section.unit and _is_unit_written_once(section)
    above: dict[Field, str] = {}
    for line in section.lines:
        for which in (Field.UNIT, Field.ROLE):
            text = line.cells.get(which)
            repeats = normalized(text) in _DITTO if text else carries and which is Field.UNIT
            if repeats and which in above:
                line.cells[which] = above[which]
            elif text:
                above[which] = text
        if section.unit:
            line.cells.setdefault(Field.UNIT, section.unit)


def _is_unit_written_once(section: Section) -> bool:
    """As merged cells look once saved as CSV: each unit beside the first of its people only."""
    if section.header is None or not section.lines or Field.UNIT not in section.lines[0].cells:
        return False
    columns = section.header.blocks[0].columns
    units = [line.cells[Field.UNIT] for line in section.lines if Field.UNIT in line.cells]
    leads = Field.UNIT in columns and columns[Field.UNIT] < columns.get(Field.NAME, [])
    # In a members' list, with the name first and no roles, an empty unit is just empty.
    return (
        len(set(units)) == len(units)
        and (leads or Field.ROLE in columns)
        and Field.JOINED not in columns
    )

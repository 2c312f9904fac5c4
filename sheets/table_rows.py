"""One row under a header: the people in it, and whether they are people at all."""

import re
from collections.abc import Iterator
from dataclasses import replace

from sheets import free_text, surrounding_text
from sheets.cells import SheetRow
from sheets.contents import PersonCells
from sheets.fields import Field, field_of
from sheets.headers import Header, PersonColumns
from sheets.names import looks_like_name
from sheets.values import is_nothing, is_role, says_former, sex_of

_NAMES = (Field.NAME, Field.SURNAME, Field.GIVEN_NAME)
# With one of these a row is somebody's, even if the name was forgotten.
_PERSONAL = (Field.PHONE, Field.SEX, Field.AGE, Field.BIRTH)


def is_exported_row(row: SheetRow, header: Header) -> bool:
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


def has_left(person: PersonCells) -> bool:
    """With a date of leaving they come in as a former member. Without one, none is invented."""
    status, remark = (person.cells.get(field, "") for field in (Field.STATUS, Field.REMARK))
    return (
        status == "否" or says_former(status) or says_former(remark)
    ) and Field.LEFT not in person.cells


def people_in_row(row: SheetRow, header: Header, ragged: bool) -> Iterator[PersonCells]:
    if not header.blocks:
        return
    is_loose = ragged and len(row.cells) != len(header.headings)
    # Somebody may have typed a line under the cells that they pasted.
    if is_loose or (len(row.cells) == 1 < len(header.fields) and re.search("[，, ]", row.line)):
        found = free_text.people_in(row.line, one_name=Field.UNIT in header.fields.values())
        if is_loose or (found and all(looks_like_name(each[Field.NAME]) for each in found)):
            yield from (PersonCells(row.number, each) for each in found)
            return
    for at, block in enumerate(header.blocks):
        person = _person_in(row, block, at)
        if is_exported_row(row, header):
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


def is_person(person: PersonCells, row: SheetRow, header: Header) -> bool:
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
    if person.block and looks_like_name(name) and not field_of(texts[0]):
        return True
    names_unit = surrounding_text.unit_named_in(texts) is not None
    is_unit = len(name) > 3 and len(header.fields) > 1 and surrounding_text.is_unit_alone(texts)
    return not (names_unit or is_unit or surrounding_text.is_note(name))


def _is_heading(name: str) -> bool:
    return bool(is_role(name) or field_of(name)) and not name[-1].isdigit()


def is_unfilled(row: SheetRow, header: Header) -> bool:
    """A spare line of the form, with only its number, role or unit printed."""
    printed = (Field.SERIAL, Field.NUMBER, Field.ROLE, Field.UNIT)
    return all(
        header.fields.get(column) in printed and (len(text) < 4 or is_role(text))
        for column, text in row.cells.items()
    )

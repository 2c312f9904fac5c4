"""Forms that have each label beside its value, and not above a column."""

import re
from collections.abc import Iterator

from sheets import free_text
from sheets.cells import Sheet, SheetRow
from sheets.contents import PersonCells, Section, SheetContents
from sheets.fields import Field, field_of, normalized
from sheets.names import looks_like_name
from sheets.values import is_role, is_team_official

# They stand on such forms too, so none is the value of an empty box before it.
_OTHER_LABEL = re.compile(
    "民族|籍贯|政治面貌|(一寸|免冠)*[照相]片|身份证.*|.*[住地]址|学历|文化程度|.*邮箱|邮编|职业|微信号?"
    "|.*联系人.*|.*签[名字]|.*意见|称谓|(与本人)?关系"
)
_LONGEST_FORM = 2000


def read_forms(sheet: Sheet) -> SheetContents:
    """A form for one person, several of them in a row, or a table with a column for each."""
    people: list[PersonCells] = []
    rows = sheet.rows[:_LONGEST_FORM]
    early: dict[Field, str] = {}
    current: list[PersonCells] = []
    for row in rows:
        for field, values in _labelled_values(row):
            if field is Field.NAME:
                are_columns = all(map(looks_like_name, values.values()))
                names = [*values.items()][: None if are_columns else 1]
                current = [
                    PersonCells(row.number, {field: name, **early}, block=column)
                    for column, name in names
                ]
                people += current
            elif len(current) > 1:
                for person in current:
                    if person.block in values:
                        person.cells.setdefault(field, values[person.block])
            else:
                (current[0].cells if current else early).setdefault(field, values[min(values)])
    found = [person.cells[Field.NAME] for person in people]
    is_form = len(rows) == len(sheet.rows) and 2 * sum(map(looks_like_name, found)) > len(found)
    return SheetContents([Section(people=people)]) if is_form else SheetContents()


def officials_in(row: SheetRow) -> list[PersonCells]:
    """From a line such as "领队：曾国华  电话：13800000001"."""
    line = "\t".join(row.cells.values())
    found = free_text.people_in(line) if is_team_official(line) else []
    details = (Field.NAME, Field.ROLE, Field.PHONE, Field.SEX)
    return [
        PersonCells(row.number, {field: each[field] for field in details if field in each})
        for each in found
        if is_team_official(each.get(Field.ROLE, "")) and looks_like_name(each[Field.NAME])
    ]


def _labelled_values(row: SheetRow) -> Iterator[tuple[Field, dict[int, str]]]:
    """Each label in the row, with the values up to the next one by their columns."""
    field: Field | None = None
    values: dict[int, str] = {}
    for column, text in _words(row):
        found = None if is_role(text) or text[-1].isdigit() else field_of(text)
        if found is Field.NAME and not re.search("姓名|名字|name", normalized(text)):
            return  # 参赛人员 is followed by a list.
        if found or _OTHER_LABEL.fullmatch(normalized(text)):
            if field and values:
                yield field, values
            field, values = found, {}
        else:
            values[column] = f"{values.get(column, '')} {text}".strip()
    if field and values:
        yield field, values


def _words(row: SheetRow) -> Iterator[tuple[int, str]]:
    for column, cell in row.cells.items():
        parts = re.split("[:：]", cell) if re.search(r"\D[:：]", cell) else [cell]
        for part in filter(None, map(str.strip, parts)):
            words = free_text.split_at_spaces(part) if len(parts) > 1 else [part]
            yield from ((column, word) for word in words)

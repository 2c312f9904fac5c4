"""Finding a header, and what each column under it holds."""

import re
from dataclasses import dataclass, field

from sheets.cells import SheetRow
from sheets.fields import Field, field_of, normalized
from sheets.names import looks_like_name, unpadded
from sheets.values import is_role, sex_of

# A club may want to keep these as they are, besides what is read from them.
_ALSO_EXTRA = (Field.ROLE, Field.REMARK)


@dataclass
class PersonColumns:
    """The columns of one person. A page may be filled with two or three, side by side."""

    columns: dict[Field, list[int]] = field(default_factory=dict)
    extras: dict[int, str] = field(default_factory=dict)
    # Where a team is one row, the heading over each name says who that is.
    role: str = ""


@dataclass(frozen=True)
class Header:
    """A table's heading row or rows, and the columns of each person under it."""

    blocks: list[PersonColumns]
    headings: dict[int, str]
    # The rows that the header takes, from the one that has the name.
    height: int

    @property
    def has_row_for_each_team(self) -> bool:
        units = [block.columns.get(Field.UNIT) for block in self.blocks]
        return len(units) > 1 and bool(units[0]) and units[0] == units[1]


def header_at(rows: list[SheetRow], at: int, within_table: bool) -> Header | None:
    """The header that begins in `rows[at]`, if one does."""
    headings = dict(rows[at].cells)
    if not _is_header(headings, within_table):
        return None
    above = rows[at - 1].cells if at else {}
    if _is_more_header(above):
        headings = {c: text for c, text in above.items() if field_of(text)} | headings
    headings = rows[at].merged | headings
    below = rows[at + 1].cells if at + 1 < len(rows) else {}
    two_rows = _is_more_header(below) and not any(map(looks_like_name, _unknown(below)))
    if two_rows:
        headings |= {
            c: t for c, t in below.items() if field_of(t) or not field_of(headings.get(c, ""))
        }
    headings = dict(sorted(headings.items()))
    blocks = _blocks(headings)
    return Header(blocks, headings, 1 + two_rows) if blocks else None


def _is_header(cells: dict[int, str], within_table: bool) -> bool:
    """运动员 may head the names, but more often it is somebody's role."""
    texts = cells.values()
    fields = {field_of(text) for text in texts if not is_role(text)} - {None}
    if Field.NAME in fields or {Field.SURNAME, Field.GIVEN_NAME} <= fields:
        if len(fields) > 1:
            return True
        # 会员 may be what a member is, and "姓名：" part of a form.
        return not within_table and not any(text[0].isdigit() or sex_of(text) for text in texts)
    names = sum(field_of(text) is Field.NAME for text in texts)
    if not names or any(text.isdigit() or sex_of(text) for text in texts):
        return False
    return len(fields) > 1 if within_table else bool(fields) or names == len(texts)


def _is_more_header(cells: dict[int, str]) -> bool:
    fields = [field_of(text) for text in cells.values() if not is_role(text)]
    known = sum(each is not None for each in fields)
    is_data = any(re.search(r"\d|[:：]$", text) for text in cells.values())
    return known > 0 and 2 * known >= len(fields) and not is_data


def _unknown(cells: dict[int, str]) -> list[str]:
    return [text for text in cells.values() if not field_of(text)]


def _blocks(headings: dict[int, str]) -> list[PersonColumns]:
    fields = {column: field_of(text) for column, text in headings.items()}
    names = _name_columns(headings, fields)
    if not names:
        return []
    # Each block begins as far before its name as the second one does.
    lead = 0
    while names[1:] and _repeats(headings, names[0] - lead - 1, names[1] - lead - 1, names[0]):
        lead += 1
    starts = [name - lead for name in names]
    blocks = []
    for name, start, end in zip(names, starts, [*starts[1:], max(headings) + 1], strict=True):
        block = PersonColumns(role=headings[name] if is_role(headings[name]) else "")
        for column, heading in headings.items():
            found = fields[column]
            is_shared = column < starts[0] or (
                found is Field.UNIT and [*fields.values()].count(found) == 1
            )
            if column == name and found is not Field.SURNAME:
                block.columns[Field.NAME] = [column]
            elif start <= column < end or is_shared:
                _add(block, column, heading, found)
        blocks.append(block)
    return blocks


def _name_columns(headings: dict[int, str], fields: dict[int, Field | None]) -> list[int]:
    names = [column for column, found in fields.items() if found is Field.NAME]
    if not names:
        return [column for column, found in fields.items() if found is Field.SURNAME][:1]
    # 中文姓名 beside Name is one person twice; 队员1 beside 队员2 is two.
    stems = {c: normalized(headings[c]).translate(_NTH) for c in names}
    first = min(names, key=lambda column: "姓名" not in stems[column])
    names = [column for column in names if stems[column] == stems[first]]
    if len(names) > 1 and is_role(headings[first]):
        return [column for column, text in headings.items() if column in names or is_role(text)]
    return names


_NTH = str.maketrans("", "", "0123456789一二三四五六甲乙丙丁abcdef")


def _repeats(headings: dict[int, str], left: int, right: int, first_name: int) -> bool:
    return right > first_name and left in headings and headings[left] == headings.get(right)


def _add(block: PersonColumns, column: int, heading: str, found: Field | None) -> None:
    if found and found is not Field.NAME:
        block.columns.setdefault(found, []).append(column)
    label = unpadded(heading)
    if (found in (None, Field.NAME, *_ALSO_EXTRA)) and label not in block.extras.values():
        block.extras[column] = label

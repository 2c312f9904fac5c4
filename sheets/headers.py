"""Finding a table's header, and what each column under it holds."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from sheets import free_text
from sheets.cells import SheetRow
from sheets.fields import Field, field_of, loose_field_of, normalized, role_and_field_of
from sheets.names import looks_like_name, looks_like_unit, unpadded
from sheets.values import field_by_shape, is_nothing, is_role, is_team_official, sex_of

# The columns that the members' download begins with. Any after them are the club's own.
EXPORTED = (
    *(Field.NUMBER, Field.NAME, Field.UNIT, Field.PHONE),
    *(Field.SEX, Field.BIRTH, Field.JOINED, Field.LEFT),
)
# A club may want to keep these as they are, besides what is read from them.
_ALSO_EXTRA = (None, Field.ROLE, Field.REMARK, Field.STATUS)
_NTH = str.maketrans("", "", "0123456789一二三四五六甲乙丙丁abcdef")
_RELATIVES = re.compile("称谓|(与本人)?关系")
_TICK = re.compile("[√✓✔☑○●是否×]|参加|团体|个人")
_SAMPLE = 20


@dataclass
class PersonColumns:
    """The columns of one person. A page may be filled with two or three, side by side."""

    columns: dict[Field, list[int]] = field(default_factory=dict)
    extras: dict[int, str] = field(default_factory=dict)
    # Where a team is one row, the heading over each name says who that is.
    role: str = ""


@dataclass(frozen=True)
class Header:
    """A table's headings, and the detail that each column holds. Both go by column."""

    headings: dict[int, str]
    fields: dict[int, Field | None]
    # The number of the first row under it.
    first_row: int

    @cached_property
    def is_named(self) -> bool:
        """Whether a heading says which column has the names."""
        return bool({Field.NAME, Field.SURNAME} & set(map(loose_field_of, self.headings.values())))

    @cached_property
    def is_exported(self) -> bool:
        return tuple(self.fields.values())[: len(EXPORTED)] == EXPORTED

    @cached_property
    def is_read_by_row(self) -> bool:
        """Blocks side by side are read one after the other, unless a row is a team."""
        units = [block.columns.get(Field.UNIT) for block in self.blocks]
        has_one_unit = len(units) > 1 and bool(units[0]) and units[0] == units[1]
        return has_one_unit or not self.headings or any(block.role for block in self.blocks)

    @cached_property
    def blocks(self) -> list[PersonColumns]:
        names = _columns_of(Field.NAME, self.fields) or _columns_of(Field.SURNAME, self.fields)[:1]
        # Each block begins as far before its name as the second one does.
        lead = 0
        while names[1:] and self._repeats(names[0] - lead - 1, names[1] - lead - 1, names[0]):
            lead += 1
        starts = [name - lead for name in names]
        ends = [*starts[1:], max(self.fields, default=0) + 1]
        has_one_unit = len(_columns_of(Field.UNIT, self.fields)) == 1
        blocks, role = [], ""
        for name, start, end in zip(names, starts, ends, strict=False):
            role = _role_over(self.headings[name]) if name in self.headings else role
            is_contacts = len(names) == 1 and not is_team_official(role)
            block = PersonColumns(role=self._role_at_side() or ("" if is_contacts else role))
            for column, found in self.fields.items():
                is_shared = column < starts[0] or (found is Field.UNIT and has_one_unit)
                if start <= column < end or is_shared:
                    _add(block, column, self.headings.get(column, ""), found)
            blocks.append(block)
        return blocks

    def _role_at_side(self) -> str:
        """领队 may be merged down the side of a small table, its header included."""
        sides = (self.headings.get(column, "") for column in _columns_of(Field.ROLE, self.fields))
        return next(filter(is_role, sides), "")

    def _repeats(self, left: int, right: int, first_name: int) -> bool:
        if not self.headings:
            return right > first_name and self.fields.get(left) is self.fields.get(right, False)
        heading = self.headings.get(left)
        return right > first_name and heading is not None and heading == self.headings.get(right)


def header_at(rows: list[SheetRow], at: int, within_table: bool) -> Header | None:
    """The header that begins in `rows[at]`, if one does."""
    headings = dict(rows[at].cells)
    below = rows[at + 1].cells if at + 1 < len(rows) else {}
    if not _is_header(headings, within_table) or _is_label_beside_value(headings, below):
        return None
    above = rows[at - 1].cells if at else {}
    if len(headings) == len(above) == 1 and looks_like_name(*above.values()):
        return None  # The list has begun already, and this only heads a part of it.
    if _is_more_header(above) and not any(map(_is_value, above.values())):
        headings = {c: text for c, text in above.items() if field_of(text)} | headings
    headings = rows[at].merged | headings
    unknown = [text for text in below.values() if not field_of(text)]
    two_rows = _is_more_header(below) and not any(map(looks_like_name, unknown))
    two_rows |= len(below) == len({sex_of(text) for text in below.values() if sex_of(text)}) == 2
    if two_rows:
        for column, text in below.items():
            over = headings.get(column, "")
            if is_role(over) and field_of(text):
                headings[column] = over + text
            elif field_of(text) or not field_of(over):
                headings[column] = text
    body = rows[at + 1 + two_rows : at + _SAMPLE]
    fields = _fields(dict(sorted(headings.items())), body)
    header = Header(dict(sorted(headings.items())), fields, rows[at + two_rows].number + 1)
    return header if header.blocks else None


def field_by_content(cells: Sequence[str]) -> Field | None:
    """What most of a column's cells look like."""
    filled = [cell for cell in cells if not is_nothing(cell)]
    if not filled:
        return None
    if all(re.fullmatch(r"\d{1,5}[.、]?", cell) for cell in filled):
        numbers = [int(cell.rstrip(".、")) for cell in filled]
        if numbers[0] < 10 or numbers == [*range(numbers[0], numbers[0] + max(len(numbers), 3))]:
            return Field.SERIAL
    kind, count = Counter(map(_kind, filled)).most_common(1)[0]
    if kind is Field.NAME and len(filled) > 3 and 2 * len(set(filled)) <= len(filled):
        return None
    return kind if 2 * count > len(filled) else None


def _kind(cell: str) -> Field | None:
    if shape := field_by_shape(cell):
        return shape
    return Field.UNIT if looks_like_unit(cell) else Field.NAME if looks_like_name(cell) else None


def _is_header(cells: dict[int, str], within_table: bool) -> bool:
    """运动员 may head the names, but more often it is somebody's role."""
    texts = cells.values()
    fields = {loose_field_of(text) for text in texts if not is_role(text)} - {None}
    if not fields and not any(field_of(text) for text in texts):
        return False
    if len(texts) == 1 and free_text.is_placeholder(*texts):
        return False
    if any(_RELATIVES.fullmatch(normalized(text)) for text in texts) and len(texts) < 6:
        return False
    if Field.NAME in fields or {Field.SURNAME, Field.GIVEN_NAME} <= fields:
        # 男 and 女 together head two columns of ticks.
        sexes = {sex_of(text) for text in texts if sex_of(text)}
        has_sex = len(sexes) == 1 or (bool(sexes) and Field.SEX in fields)
        has_value = has_sex or any(re.fullmatch(r"\d{7,}", text) for text in texts)
        if len(fields) > 1 or has_value:
            return not has_value
        # 会员 may be what a member is, and "姓名：" part of a form.
        return not within_table and not any(re.fullmatch(r"\d{1,3}", text) for text in texts)
    names = sum(field_of(text) is Field.NAME for text in texts)
    if not names or any(text.isdigit() or sex_of(text) for text in texts):
        return False
    if any(_is_value(text) for text in texts) and len(fields) < 2:
        return False
    return (
        len(fields) > 1
        if within_table
        else bool(fields) or all(map(is_role, texts)) or names == len(texts)
    )


def _is_value(text: str) -> bool:
    return not field_of(text) and (looks_like_name(text) or looks_like_unit(text))


def _is_label_beside_value(cells: dict[int, str], below: dict[int, str]) -> bool:
    """As on a form for one person, where 姓名 has a name beside it and 性别 under it."""
    (first, label), *rest = cells.items()
    under = below.get(first, "")
    is_labels = field_of(under) not in (None, field_of(label)) and not is_role(under)
    return is_labels and bool(rest) and _is_value(rest[0][1])


def _is_more_header(cells: dict[int, str]) -> bool:
    fields = [field_of(text) for text in cells.values() if not is_role(text)]
    known = sum(each is not None for each in fields)
    is_data = any(re.search(r"\d|[:：]$", text) for text in cells.values())
    return known > 0 and 2 * known >= len(fields) and not is_data


def _fields(headings: dict[int, str], body: list[SheetRow]) -> dict[int, Field | None]:
    fields = {column: field_of(text) for column, text in headings.items()}
    if tuple(fields.values())[: len(EXPORTED)] == EXPORTED:
        return fields | dict.fromkeys([*fields][len(EXPORTED) :])
    known = set(fields.values())
    for column, text in headings.items():
        if not fields[column] and (loose := loose_field_of(text)) not in known:
            fields[column] = loose
    names = _name_columns(headings, fields)
    is_team_row = any(_role_over(headings[column]) for column in names)
    for column, text in headings.items():
        role, detail = role_and_field_of(text)
        if is_team_row and (role or is_role(text)):
            fields[column] = detail or Field.NAME
        elif fields[column] is Field.NAME and column not in names:
            fields[column] = None
    side = min(headings)
    under = [row.cells[side] for row in body if side in row.cells and len(row.cells) > 1]
    if is_role(headings[side]) and names and side not in names and all(map(is_role, under)):
        fields[side] = Field.ROLE
    wide = [row.cells for row in body if len(row.cells) > 1]
    for column in sorted({column for cells in wide for column in cells} - fields.keys()):
        kind = field_by_content([cells[column] for cells in wide if column in cells])
        # One 队员 may be merged over the names of a whole team.
        is_team = is_team_row and kind is Field.NAME and fields.get(column - 1) is Field.NAME
        is_lacking = kind in (Field.PHONE, Field.SEX) and kind not in fields.values()
        fields[column] = kind if is_team or is_lacking else None
    fields = dict(sorted(fields.items()))
    for column in _columns_of(Field.UNIT, fields):
        # 团体 is as often an event, with ticks under it.
        marks = [cells[column] for cells in wide if column in cells]
        if marks and all(map(_TICK.fullmatch, marks)):
            fields[column] = None
    units = _columns_of(Field.UNIT, fields)
    if len({headings[column] for column in units}) > 1:
        best = max(units, key=lambda column: team_likeness(headings[column]))
        fields |= {column: None for column in units if headings[column] != headings[best]}
    return fields


def team_likeness(label: str) -> int:
    """How surely a unit's label means the team: 工作单位 or 队别 0, 单位 2, and 代表队 3."""
    words = normalized(label)
    if re.search("队别|工作|原单位|所在|来自|company|school|employer", words):
        return 0
    return 3 if re.search("队|代表|参赛|报名|俱乐部|team|club", words) else 2


def _name_columns(headings: dict[int, str], fields: dict[int, Field | None]) -> list[int]:
    """中文姓名 beside Name is one person twice; 队员1 beside 队员2 is two, and so is a 搭档."""
    stems = {c: _stem(headings[c]) for c in _columns_of(Field.NAME, fields)}
    first = min(stems.values(), key=lambda stem: "姓名" not in stem, default="")
    return [column for column, stem in stems.items() if stem == first or "搭档" in stem]


def _stem(heading: str) -> str:
    return re.sub(r"\W", "", normalized(heading).translate(_NTH))


def _role_over(heading: str) -> str:
    return heading if is_role(heading) else role_and_field_of(heading)[0]


def _columns_of(wanted: Field, fields: dict[int, Field | None]) -> list[int]:
    return [column for column, found in fields.items() if found is wanted]


def _add(block: PersonColumns, column: int, heading: str, found: Field | None) -> None:
    if found:
        block.columns.setdefault(found, []).append(column)
    label = unpadded(heading)
    if label and found in _ALSO_EXTRA and label not in block.extras.values():
        block.extras[column] = label

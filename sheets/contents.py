"""What was found on one sheet, while it is still text."""

import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass, field

from sheets import limits
from sheets.chains import without_number
from sheets.fields import Field
from sheets.headers import Header
from sheets.values import heads_absentees, is_role, is_team_official

_PLAYERS = re.compile("(已报名|参[加赛]|报名)(人员)?(名单)?")


@dataclass(frozen=True, slots=True)
class PersonCells:
    """The cells of one person."""

    row: int
    cells: dict[Field, str]
    # The other columns, by their headings.
    extras: dict[str, str] = field(default_factory=dict)
    # Which of the people side by side in a row this is.
    block: int = 0
    # A member's row in a list that Paiju wrote, so there is nothing in it to interpret.
    is_verbatim: bool = False


@dataclass
class Section:
    """The people under one header, or under one unit's name."""

    header: Header | None = None
    # The unit that is named above them, and the label that it has there, such as 代表队.
    unit: str = ""
    label: str = ""
    people: list[PersonCells] = field(default_factory=list)
    # Leaders and coaches who are named above or below the table.
    officials: list[PersonCells] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class PassedOverRow:
    """A row that was taken for a note or an example, and who it would be if it is not."""

    row: int
    text: str
    person: PersonCells | None


@dataclass
class SheetContents:
    sections: list[Section] = field(default_factory=list)
    passed_over: list[PassedOverRow] = field(default_factory=list)
    # The lines above the first person.
    titles: list[str] = field(default_factory=list)
    is_chain: bool = False
    _count: int = 0

    def people(self) -> Iterator[PersonCells]:
        for section in self.sections:
            if section.header is None or section.header.is_read_by_row:
                yield from section.people
            else:
                yield from sorted(section.people, key=lambda each: (each.block, each.row))

    def add(self, people: list[PersonCells]) -> None:
        """To the last section. A row may hold many, so the count of rows is not limit enough."""
        self.sections[-1].people += people
        self._count += len(people)
        if self._count > limits.MOST_FILLED_ROWS:
            raise limits.too_many_rows()

    def has_people(self) -> bool:
        return any(section.people for section in self.sections)

    def headings(self) -> list[str]:
        headers = (section.header for section in self.sections if section.header)
        return [heading for header in headers for heading in header.headings.values()]

    def apply_role_headings(self) -> None:
        """领队 and 运动员, each on a line of its own, say who those under them are."""
        roles = {each.row: role for each in self.passed_over if (role := _role_in(each.text))}
        if all(map(is_team_official, roles.values())):
            return  # With no heading for the players, it may be a box that was left empty.
        rows = sorted(roles)
        for person in self.people():
            if at := bisect(rows, person.row):
                person.cells.setdefault(Field.ROLE, roles[rows[at - 1]])

    def pass_over(self, row: int, text: str, person: PersonCells | None = None) -> None:
        self.passed_over.append(PassedOverRow(row, " ".join(text.split()), person))


def _role_in(heading: str) -> str:
    text = without_number(heading).rstrip(":：")
    if is_role(text) or heads_absentees(text):
        return text
    return "运动员" if _PLAYERS.fullmatch(text) else ""

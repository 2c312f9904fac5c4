"""What was found on one sheet, while it is still text."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from sheets.fields import Field
from sheets.headers import Header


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

    def people(self) -> Iterator[PersonCells]:
        for section in self.sections:
            if section.header is None or section.header.is_read_by_row:
                yield from section.people
            else:
                yield from sorted(section.people, key=lambda each: (each.block, each.row))

    def has_people(self) -> bool:
        return any(section.people for section in self.sections)

    def headings(self) -> list[str]:
        headers = (section.header for section in self.sections if section.header)
        return [heading for header in headers for heading in header.headings.values()]

    def pass_over(self, row: int, text: str, person: PersonCells | None = None) -> None:
        self.passed_over.append(PassedOverRow(row, " ".join(text.split()), person))

"""One person, from the cells of a row."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import TypeVar

from frame.phrases import Phrase, phrase, quoted
from frame.refusals import Refused
from sheets import values
from sheets.fields import Field
from sheets.names import unnumbered, unpadded

T = TypeVar("T")

LONGEST_NAME = 50
LONGEST_UNIT = 100

_ASIDE = re.compile(r"(.+?) ?[(（]([^(（]+)[)）]")


@dataclass(frozen=True, slots=True)
class RowLocation:
    row: int
    # Only where several of a workbook's sheets have people.
    sheet: str = ""

    @property
    def said(self) -> Phrase:
        if self.sheet:
            return phrase("%(sheet)s, row %(row)s", sheet=quoted(self.sheet), row=self.row)
        return phrase("Row %(row)s", row=self.row)


@dataclass(frozen=True, slots=True)
class ListedPerson:
    """Somebody on a list. What the list doesn't say is None."""

    place: RowLocation
    name: str
    unit: str | None = None
    plays: bool = True
    phone: str | None = None
    # The phone's cell, where it says more: a second number, or whose it is.
    phone_as_typed: str | None = None
    sex: str | None = None
    birth_year: int | None = None
    age: int | None = None
    number: str | None = None
    joined: date | None = None
    left: date | None = None
    # The other columns, by their headings.
    extras: Mapping[str, str] = field(default_factory=dict)
    # Details that were left out or should be checked.
    doubts: tuple[Phrase, ...] = ()


def read_person(
    place: RowLocation, cells: Mapping[Field, str], extras: Mapping[str, str]
) -> ListedPerson:
    """Refused if the row can't be used at all."""
    cells = _with_name_alone(cells)
    name, unit = _name_in(cells), unpadded(cells.get(Field.UNIT, ""))
    _check_length(name, LONGEST_NAME)
    _check_length(unit, LONGEST_UNIT)
    doubts = []

    def detail(which: Field, read: Callable[[str], T]) -> T | None:
        if which not in cells or values.is_nothing(cells[which]):
            return None
        try:
            return read(cells[which])
        except Refused as refusal:
            doubts.append(refusal.cause)
            return None

    phone = detail(Field.PHONE, values.phone_of)
    if phone and re.fullmatch(r"1[3-9](\d{8}|\d{10})", phone):
        doubts.append(phrase("The mobile number %(phone)s does not have 11 digits.", phone=phone))
    if re.search("[?？\ufffd]", name):
        doubts.append(phrase("A rare character of this name may have been lost in saving."))
    role, remark, answer = (cells.get(each, "") for each in (Field.ROLE, Field.REMARK, Field.PLAYS))
    return ListedPerson(
        place,
        name,
        unit=None if values.is_nothing(unit) else unit,
        plays=values.plays(role, remark, answer),
        phone=phone,
        phone_as_typed=cells[Field.PHONE]
        if phone and values.says_more(cells[Field.PHONE])
        else None,
        sex=detail(Field.SEX, values.sex_of),
        birth_year=detail(Field.BIRTH, values.year_of),
        age=detail(Field.AGE, values.age_of),
        number=detail(Field.NUMBER, lambda text: text.lstrip("'").removesuffix(".0")),
        joined=detail(Field.JOINED, values.date_of),
        left=detail(Field.LEFT, values.date_of),
        extras=extras,
        doubts=tuple(doubts),
    )


def _with_name_alone(cells: Mapping[Field, str]) -> Mapping[Field, str]:
    """With each detail in its own cell: 曾国华（领队）, 单玉兰（女）, or a year as the age."""
    moved = dict(cells)
    if aside := _ASIDE.fullmatch(cells.get(Field.NAME, "")):
        if values.is_role(aside[2].removeprefix("兼")):
            role = f"{cells.get(Field.ROLE, '')}/{aside[2]}".removeprefix("/")
            moved |= {Field.NAME: aside[1], Field.ROLE: role}
        elif values.sex_of(aside[2]):
            moved |= {Field.NAME: aside[1], Field.SEX: aside[2]}
    if re.match(r"(19|20)\d\d", cells.get(Field.AGE, "")):
        moved.setdefault(Field.BIRTH, moved.pop(Field.AGE))
    return moved


def _name_in(cells: Mapping[Field, str]) -> str:
    name = cells.get(Field.NAME)
    if name is None:
        parts = [cells[part] for part in (Field.SURNAME, Field.GIVEN_NAME) if part in cells]
        name = " ".join(reversed(parts) if re.search("[A-Za-z]", "".join(parts)) else parts)
    if values.is_nothing(name) and not re.fullmatch("[A-Za-z]+", name):
        raise Refused("no_name", phrase("This row has no name."))
    if re.fullmatch(r"[\d\W]+", name) and not name.startswith(("=", "+", "-", "@")):
        raise Refused("no_name", phrase("“%(text)s” is not a name.", text=quoted(name)))
    return unpadded(unnumbered(name))


def _check_length(text: str, longest: int) -> None:
    if len(text) > longest:
        cause = phrase(
            "“%(text)s” is longer than %(limit)s characters.", text=quoted(text), limit=longest
        )
        raise Refused("too_long", cause)


def may_be_one(a: ListedPerson, b: ListedPerson) -> bool:
    """Whether no detail that both rows give tells them apart."""
    details = ("unit", "phone", "sex", "birth_year", "age", "number")
    pairs = ((getattr(a, detail), getattr(b, detail)) for detail in details)
    return all(x is None or y is None or x == y for x, y in pairs)

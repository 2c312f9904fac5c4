"""One person, from the cells of a row."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import TypeVar

from frame.phrases import Phrase, phrase, quoted
from frame.refusals import Refused
from sheets import dates, values
from sheets.contents import PersonCells
from sheets.fields import Field
from sheets.names import unnumbered, unpadded

T = TypeVar("T")

LONGEST_NAME = 50
LONGEST_UNIT = 100

_ASIDE = re.compile(r"(.+?) ?[(（]([^(（]+)[)）]")
# A spreadsheet keeps 15 digits of a number, and shows fewer. An ID number has 18.
_LOST_DIGITS = re.compile(r"\d([.,]\d+)?[eE]\+\d\d")
# What a questionnaire exports for an answer written in, and for none.
_OTHER_ANSWER = re.compile("^其[他它]〖(.*)〗$")
_SKIPPED = ("(空)", "(跳过)", "（空）", "（跳过）")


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
    # A leader's, a coach's or another official's, as the list has it.
    role: str | None = None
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
    is_verbatim: bool = False


def read_person(place: RowLocation, found: PersonCells, style: dates.DateStyle) -> ListedPerson:
    """Refused if the row can't be used at all."""
    is_verbatim = found.is_verbatim
    cells = found.cells if is_verbatim else _with_name_alone(found.cells)
    name, unit = cells[Field.NAME] if is_verbatim else _name_in(cells), cells.get(Field.UNIT, "")
    if not is_verbatim:
        unit = "" if values.is_nothing(unit) else unpadded(_OTHER_ANSWER.sub(r"\1", unit))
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
    typed = cells.get(Field.PHONE, "")
    if is_verbatim and re.search(r"\d", typed) and not _LOST_DIGITS.fullmatch(typed):
        # Whatever was typed on the member's page comes back as it was.
        phone, doubts = phone or typed, []
    elif not (phone and values.says_more(typed)):
        typed = ""
    if phone and not is_verbatim and re.fullmatch(r"1[3-9](\d{8}|\d{10})", phone):
        doubts.append(phrase("The mobile number %(phone)s does not have 11 digits.", phone=phone))
    if re.search("[?？\ufffd]", name):
        doubts.append(phrase("A rare character of this name may have been lost in saving."))
    if line := cells.get(Field.COMPANIONS):
        cause = phrase("“%(text)s” speaks of more people than it names.", text=quoted(line))
        doubts.append(cause)
    extras = {}
    for heading, text in found.extras.items():
        if _LOST_DIGITS.fullmatch(text):
            doubts.append(_lost_digits(heading, text))
        elif is_verbatim or text not in _SKIPPED:
            extras[heading] = text
    role, remark, answer = (cells.get(each, "") for each in (Field.ROLE, Field.REMARK, Field.PLAYS))
    return ListedPerson(
        place,
        name,
        unit=unit or None,
        role=values.official_role(role, remark),
        plays=values.plays(role, remark, answer),
        phone=phone,
        phone_as_typed=typed or None,
        sex=detail(Field.SEX, values.sex_of),
        birth_year=detail(Field.BIRTH, dates.year_of),
        age=detail(Field.AGE, values.age_of),
        number=detail(Field.NUMBER, lambda text: re.sub(r"^'|\.0+$", "", text)),
        joined=detail(Field.JOINED, lambda text: dates.date_of(text, style)),
        left=detail(Field.LEFT, lambda text: dates.date_of(text, style)),
        extras=extras,
        doubts=tuple(doubts),
        is_verbatim=is_verbatim,
    )


def _with_name_alone(cells: Mapping[Field, str]) -> Mapping[Field, str]:
    """With each detail in its own cell: 曾国华（领队）, 单玉兰（女）, or a year as the age."""
    moved = dict(cells)
    if aside := _ASIDE.fullmatch(cells.get(Field.NAME, "")):
        if values.is_role(aside[2].removeprefix("兼")):
            role = f"{cells.get(Field.ROLE, '')}/{aside[2]}".removeprefix("/")
            moved |= {Field.NAME: aside[1], Field.ROLE: role}
        elif not values.plays("", aside[2], ""):
            moved |= {Field.NAME: aside[1], Field.REMARK: aside[2]}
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


def _lost_digits(heading: str, text: str) -> Phrase:
    return phrase(
        "%(heading)s “%(text)s” lost digits when it was stored as a number, and is left out. "
        "Format that column as text, and type it again.",
        heading=quoted(heading),
        text=text,
    )


def _check_length(text: str, longest: int) -> None:
    if len(text) > longest:
        cause = phrase(
            "“%(text)s” is longer than %(limit)s characters.", text=quoted(text), limit=longest
        )
        raise Refused("too_long", cause)

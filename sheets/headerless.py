"""Reading a row by what its cells look like, where no header says what they are."""

import re

from sheets.fields import Field
from sheets.names import looks_like_name, looks_like_unit
from sheets.values import is_role, sex_of

_SHAPES = (
    (Field.BIRTH, re.compile(r"(19|20)\d\d([-/.年]\d.*|年)?")),
    (Field.PHONE, re.compile(r"'?[+(]?\d[\d ()-]{6,}(\.0)?|\d\.\d+[eE]\+?\d+")),
    (Field.AGE, re.compile(r"\d{1,3}岁?")),
)
_SERIAL = re.compile(r"\d{1,6}[.、)）]?")


def guess_fields(cells: list[str]) -> list[dict[Field, str]]:
    """One person, or several if the row is nothing but names."""
    if len(cells) > 1 and all(looks_like_name(c) and not looks_like_unit(c) for c in cells):
        return [{Field.NAME: cell} for cell in cells]
    found: dict[Field, str] = {}
    words = []
    for cell in cells[1:] if _SERIAL.fullmatch(cells[0]) else cells:
        if field := _field_like(cell):
            found.setdefault(field, cell)
        else:
            words.append(cell)
    if words:
        name = min(words, key=lambda word: (looks_like_unit(word), not looks_like_name(word)))
        words.remove(name)
        found[Field.NAME] = name
    if words:
        found[Field.UNIT] = max(words, key=looks_like_unit)
    return [found]


def is_convincing(found: dict[Field, str]) -> bool:
    name = found.get(Field.NAME, "")
    is_mobile = re.fullmatch(r"1[3-9]\d{9}", found.get(Field.PHONE, ""))
    has_detail = bool(is_mobile or Field.SEX in found)
    return looks_like_name(name) or (has_detail and name.isalpha() and not looks_like_unit(name))


def _field_like(cell: str) -> Field | None:
    if sex_of(cell):
        return Field.SEX
    if is_role(cell):
        return Field.ROLE
    return next((field for field, shape in _SHAPES if shape.fullmatch(cell)), None)

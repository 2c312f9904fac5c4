"""A sheet as rows of text, whatever the format of its file."""

import re
from dataclasses import dataclass, field

from sheets.limits import LONGEST_CELL

# Digits and letters typed with a Chinese input method.
_HALF_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F) if chr(code).isalnum()}
_UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]"
)


@dataclass(frozen=True, slots=True)
class SheetRow:
    number: int
    # By column, from 0 and in order. An empty cell is left out.
    cells: dict[int, str]
    # What a cell merged with one above it shows.
    merged: dict[int, str] = field(default_factory=dict)
    # As it was typed, if it comes from text.
    line: str = ""


@dataclass(frozen=True)
class Sheet:
    # An empty row is left out.
    rows: list[SheetRow]
    name: str = ""
    hidden: bool = False
    # Only spaces part the cells, so an empty one leaves no trace and the rest move up.
    ragged: bool = False
    # Its format records merged cells, so an empty cell is not a merge that was lost in saving.
    records_merges: bool = False


def column_letters(column: int) -> str:
    before, last = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def clean_cell(cell: str) -> str:
    return " ".join(clean_text(cell.strip()[:LONGEST_CELL]).split())


def clean_text(text: str) -> str:
    return _UNSEEN.sub("", text).translate(_HALF_WIDTH).strip()

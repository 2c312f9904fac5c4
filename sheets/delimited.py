"""CSV with any usual separator, and text pasted from a spreadsheet or a chat."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from frame.phrases import phrase
from frame.refusals import Refused
from sheets import chains, limits
from sheets.cells import Sheet, SheetRow, clean_cell, clean_text
from sheets.fields import Field, field_of, loose_field_of
from sheets.free_text import split_at_spaces
from sheets.names import HAN

# What a spreadsheet would work out. In a CSV file an apostrophe goes before it.
FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]")

_SEPARATORS = "\t,;|，；、"
_NAMING = {Field.NAME, Field.SURNAME}
_SAMPLE = 60
# A cell may take several lines, so this only spares the reading of what is plainly too long.
_MOST_LINES = 2 * limits.MOST_FILLED_ROWS
_DECLARED = re.compile(r'"?sep=(.)"?[^\w\n]*$', re.I | re.M)
_TEXT_FORMULA = re.compile(r'="(.*)"')
# In a chat: "1.张伟", "张伟13800000002".
_RUN_TOGETHER = re.compile(rf"^(\d+)[.．)）](?=\D)|(?<={HAN})[:：]?(?=\d{{7}})")


def read_delimited(text: str) -> Sheet:
    text = re.sub("\r\n?|[\u2028\u2029]", "\n", text)
    if text.count("\n") > 11 * limits.MOST_ROWS:
        raise limits.table_too_large()
    if sum(1 for _ in islice(_lines(text), _MOST_LINES + 1)) > _MOST_LINES:
        raise limits.too_many_rows()
    if declared := _DECLARED.match(text):
        text = text[declared.end() :]
    separator = declared[1] if declared and declared[1] in _SEPARATORS else _separator_of(text)
    lines = text.split("\n")
    if separator == " ":
        return Sheet(_rows(enumerate(map(_words, lines), 1), separator, lines), ragged=True)
    return Sheet(_rows(_records(text, separator), separator, lines))


def _separator_of(text: str) -> str:
    """The one that shows most of a header; or else the one that parts most lines."""
    sample = islice(_lines(text), _SAMPLE)
    lines = [chains.without_heading_number(line[: limits.LONGEST_CELL]) for line in sample]

    def merit(separator: str) -> tuple[int, int]:
        rows = [_words(line) if separator == " " else line.split(separator) for line in lines]
        fields = (
            {loose_field_of(cell.strip('" ')) for cell in row} - {None} for row in rows if row[1:]
        )
        known = max((len(each) for each in fields if each & _NAMING), default=0)
        return known, sum(len(row) > 1 for row in rows)

    if not lines:
        return " "
    best = max(_SEPARATORS, key=merit)
    (known, parted), (known_by_spaces, parted_by_spaces) = merit(best), merit(" ")
    if known or known_by_spaces > 1:
        return best if known > 1 or known >= known_by_spaces else " "
    if best in "\t,;|" and 2 * parted >= len(lines):
        return best
    is_one_column = any(field_of(line.strip('"')) is Field.NAME for line in lines[:5])
    return " " if (parted or parted_by_spaces) and not is_one_column else "\t"


def _lines(text: str) -> Iterator[str]:
    return (line for line in io.StringIO(text) if any(map(str.isalnum, line)))


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Numbered as a spreadsheet would: a line break inside quotation marks begins no row."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    number = last_line = 0
    try:
        for number, cells in enumerate(reader, 1):
            spans_lines, last_line = reader.line_num > last_line + 1, reader.line_num
            if spans_lines and _swallows_rows(cells, separator):
                raise _open_quote(number)
            yield number, cells
    except csv.Error:
        raise _open_quote(number + 1) from None


def _swallows_rows(cells: list[str], separator: str) -> bool:
    """A quotation mark left open takes the rest of the file into the row's last cell."""
    rest = cells[-1].rstrip("\n").split("\n")[1:]
    is_rows = bool(rest) and all(line.count(separator) >= len(cells) - 1 for line in rest if line)
    return is_rows and (cells[-1].endswith("\n") or separator in rest[-1])


def _open_quote(number: int) -> Refused:
    cause = phrase("A quotation mark is never closed, or a cell is far too long. Mend that row.")
    return Refused("bad_quote", cause, number)


def _words(line: str) -> list[str]:
    parts = re.split(
        f"[{_SEPARATORS}]", _RUN_TOGETHER.sub(r"\1 ", line), maxsplit=limits.LONGEST_CELL
    )
    return [word for part in parts for word in split_at_spaces(part)]


def _rows(
    records: Iterable[tuple[int, list[str]]], separator: str, lines: list[str]
) -> list[SheetRow]:
    rows, count = [], 0
    for number, record in records:
        is_wide = len(record) > limits.MOST_COLUMNS and any(record[limits.MOST_COLUMNS :])
        if is_wide and (separator != " " or len(record) >= limits.LONGEST_CELL):
            raise limits.table_too_large()
        cells = {at: text for at, cell in enumerate(record) if cell and (text := _as_typed(cell))}
        if cells:
            typed = [clean_text(lines[number - 1])] if separator == " " else cells.values()
            between = ", " if separator == "," else separator
            rows.append(SheetRow(number, cells, line=between.join(typed)))
            count += len(cells)
            if number > limits.MOST_ROWS or count > limits.MOST_CELLS:
                raise limits.table_too_large()
            if len(rows) > limits.MOST_FILLED_ROWS:
                raise limits.too_many_rows()
    return rows


def _as_typed(cell: str) -> str:
    """Without what was put around it to keep it text."""
    text = clean_cell(cell)
    if wrapped := _TEXT_FORMULA.fullmatch(text):
        return wrapped[1].strip()
    return text[1:].strip() if text.startswith("'") and FORMULA.match(text) else text

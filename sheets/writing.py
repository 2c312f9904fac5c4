"""Tables as XLSX and CSV that a spreadsheet program shows as they were meant."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from fractions import Fraction
from functools import lru_cache
from itertools import chain, zip_longest

from openpyxl import Workbook
from openpyxl.cell import Cell as WorkbookCell
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from frame.numbers import places_for
from sheets.delimited import FORMULA

# A time is written as its clock shows it: a spreadsheet knows no time zones.
Cell = str | int | float | Fraction | date | datetime | None

_NARROWEST, _USUAL_WIDTH, _WIDEST = 8, 12, 50
_LONGEST_TAB = 31
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# In a workbook _x0041_ stands for A, unless its first underscore is written that way too.
_LIKE_AN_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
_NOT_IN_TAB = re.compile(r"[\\/?*:\[\]']")
# Text that a spreadsheet would take for a number or a date, and what it would still show in full.
_NUMERIC = re.compile(r"[(.]?\d[\d.,:/%eE() -]*")
_SHOWN_IN_FULL = re.compile(r"0|[1-9]\d{0,10}")


@dataclass(frozen=True)
class ExportTable:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]


def to_csv(table: ExportTable) -> bytes:
    # Without the mark, Excel reads the file in the system's own encoding.
    return codecs.BOM_UTF8 + csv_text((table.header, *table.rows)).encode()


def csv_text(rows: Iterable[Sequence[Cell]]) -> str:
    # In a long table most cells are repeats.
    text, written = io.StringIO(), lru_cache(typed=True)(_csv_cell)
    csv.writer(text).writerows(map(written, row) for row in rows)
    return text.getvalue()


def to_xlsx(*tables: ExportTable) -> bytes:
    """One sheet for each table."""
    book = Workbook()
    book.remove(book.worksheets[0])
    for table in tables:
        sheet = book.create_sheet(_tab_name(table.title))
        write_table(sheet, table)
    return saved(book)


def to_long_xlsx(title: str, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    """One plain sheet, of which only a row at a time is held."""
    book = Workbook(write_only=True)
    sheet = book.create_sheet(_tab_name(title))
    sheet.freeze_panes = "A2"
    for column in range(1, len(header) + 1):
        sheet.column_dimensions[get_column_letter(column)].width = _USUAL_WIDTH
    for row in chain([header], rows):
        sheet.append([_filled(WriteOnlyCell(sheet), value) for value in row])
    return saved(book)


def saved(book: Workbook) -> bytes:
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def write_table(sheet: Worksheet, table: ExportTable, top: int = 1) -> None:
    """The header goes in row `top`, and stays in view on the screen and on every printed page."""
    formats = [_number_format(cells) for cells in zip_longest(*table.rows)]
    for number, row in enumerate((table.header, *table.rows), top):
        for column, value in enumerate(row, 1):
            if value is not None:
                write_cell(sheet, number, column, value)
            if isinstance(value, int | float | Fraction) and formats[column - 1]:
                sheet.cell(number, column).number_format = formats[column - 1]
    for column, label in enumerate(table.header, 1):
        heading = sheet.cell(top, column)
        heading.font = Font(bold=True)
        heading.fill = PatternFill("solid", fgColor="F6F0E1")
        heading.alignment = Alignment(horizontal="center")
        cells = [label, *(row[column - 1] for row in table.rows if column <= len(row))]
        width = max(_NARROWEST, max(_width(_shown(cell)) for cell in cells) + 3)
        sheet.column_dimensions[get_column_letter(column)].width = min(width, _WIDEST)
    sheet.freeze_panes = f"A{top + 1}"
    sheet.print_title_rows = f"{top}:{top}"
    sheet.page_setup.paperSize = sheet.PAPERSIZE_A4
    sheet.page_setup.fitToHeight = 0
    sheet.page_setup.fitToPage = True


def write_cell(sheet: Worksheet, row: int, column: int, value: Cell) -> None:
    cell = sheet.cell(row, column)
    assert isinstance(cell, WorkbookCell)
    _filled(cell, value)


def _filled(cell: WorkbookCell, value: Cell) -> WorkbookCell:
    match value:
        case str():
            cell.value = _LIKE_AN_ESCAPE.sub("_x005F_", _shown(value))
            # Left alone, the library stores "=1+1" as a formula and "#N/A" as an error.
            cell.data_type, cell.number_format = "s", "@"
        case datetime():
            cell.value, cell.number_format = value.replace(tzinfo=None), "yyyy-mm-dd hh:mm"
        case date():
            cell.value, cell.number_format = value, "yyyy-mm-dd"
        case float() | Fraction() if value % 1:
            cell.value, cell.number_format = float(value), "0.00"
        case int() | float() | Fraction():
            cell.value = int(value)
    return cell


def _number_format(column: Sequence[Cell]) -> str:
    """The same decimal places all the way down, or "" if every number is whole."""
    numbers = (each for each in set(column) if isinstance(each, int | float | Fraction))
    places = places_for(Fraction(each).limit_denominator() for each in numbers)
    return f"0.{'0' * places}" if places else ""


def _tab_name(title: str) -> str:
    return _NOT_IN_TAB.sub(" ", _shown(title))[:_LONGEST_TAB]


def _csv_cell(value: Cell) -> str:
    text = _shown(value)
    if not isinstance(value, str):
        return text
    if FORMULA.match(text):
        return f"'{text}"
    # A tab after the digits keeps them text: 0830… keeps its 0, and 1-2 is no date.
    return f"{text}\t" if _NUMERIC.fullmatch(text) and not _SHOWN_IN_FULL.fullmatch(text) else text


def _shown(value: Cell) -> str:
    match value:
        case None:
            return ""
        case datetime():
            return f"{value:%Y-%m-%d %H:%M}"
        case float() | Fraction():
            # As "7/3", a fraction would open as the third of July.
            return f"{float(value):z.4f}".rstrip("0").rstrip(".")
    return _NOT_IN_XML.sub("", str(value))


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)

"""The cells of an XLSX workbook.

openpyxl's own loader won't do for other people's files: it expands a merged range cell by cell,
or when streaming doesn't report it at all, and it fails on a style that it doesn't expect.
"""

import re
import zlib
from bisect import bisect_right
from collections.abc import Iterator
from datetime import datetime
from decimal import Decimal
from xml.etree.ElementTree import Element, ParseError
from zipfile import BadZipFile

from openpyxl.styles.numbers import is_date_format
from openpyxl.utils.cell import column_index_from_string, range_boundaries
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel
from openpyxl.utils.escape import unescape

from frame.phrases import phrase
from frame.refusals import Refused
from sheets import limits
from sheets.grid import Row, Sheet, tidy
from sheets.packages import Package

# From 27 on, these are the formats that a Chinese Excel has built in, such as 1958年3月.
_BUILT_IN_DATES = {14, 15, 16, 17, 22, 27, 28, 29, 30, 31, 36, 50, 51, 52, 53, 54, 57, 58}
_LAST_DAY = 80_000
_DAMAGE = (
    ArithmeticError,
    BadZipFile,
    EOFError,
    LookupError,
    NotImplementedError,
    ParseError,
    ValueError,
    zlib.error,
)


def read_workbook(data: bytes) -> list[Sheet]:
    try:
        package = Package(data)
        return list(_Workbook(package, _main_part(package)).sheets())
    except _DAMAGE:
        cause = phrase(
            "This workbook is damaged or incomplete. "
            "Open it in Excel or WPS and save it again as an .xlsx file, or have it sent again."
        )
        raise Refused("damaged", cause) from None


def _main_part(package: Package) -> str:
    links = dict(package.links("").values()) if "_rels/.rels" in package else {}
    main = links.get("officeDocument", "xl/workbook.xml")
    if main in package and main.startswith("xl/") and main.endswith(".xml"):
        return main
    if "word/document.xml" in package:
        cause = phrase(
            "This is a PDF or Word document, not a spreadsheet. "
            "Copy its table and paste it as text, or save the table as an .xlsx or CSV file."
        )
    elif any(part in package for part in ("content.xml", "Index/Document.iwa", "xl/workbook.bin")):
        cause = phrase(
            "This is an .ods, .numbers or .xlsb file. "
            "Open it, and use Save As or Export to make an .xlsx or CSV file."
        )
    else:
        cause = phrase("This is a ZIP archive, not a table. Unpack it, and choose the files in it.")
    raise Refused("other_format", cause)


class _Workbook:
    def __init__(self, package: Package, main: str) -> None:
        self._package, self._main = package, main
        self._links = package.links(main)
        self._epoch = WINDOWS_EPOCH
        self._cells = 0
        parts = {kind: path for kind, path in self._links.values() if path in package}
        strings, styles = parts.get("sharedStrings"), parts.get("styles")
        self._strings = [_text(each) for each in package.elements(strings, "si")] if strings else []
        self._formats = list(_number_formats(package, styles)) if styles else []

    def sheets(self) -> Iterator[Sheet]:
        for count, entry in enumerate(self._package.elements(self._main, "workbookPr", "sheet")):
            if count > limits.MOST_SHEETS:
                raise limits.too_large_a_table()
            if entry.get("date1904") in ("1", "true"):
                self._epoch = MAC_EPOCH
            for link in (value for key, value in entry.items() if key.endswith("}id")):
                kind, path = self._links[link]
                if kind == "worksheet":
                    hidden = entry.get("state", "visible") != "visible"
                    yield Sheet(self._rows(path), tidy(entry.get("name", "")), hidden)

    def _rows(self, path: str) -> list[Row]:
        rows: dict[int, Row] = {}
        ranges, number = [], 0
        for element in self._package.elements(path, "row", "mergeCell"):
            if element.tag == "mergeCell":
                ranges.append(element.attrib["ref"])
                continue
            number = int(element.get("r") or number + 1)
            if cells := dict(sorted(self._cells_in(element))):
                self._count(len(cells), number, max(cells))
                rows[number] = Row(number, cells)
        numbers = sorted(rows)
        for merged in ranges:
            self._fill(rows, numbers, merged)
        return [rows[number] for number in numbers]

    def _fill(self, rows: dict[int, Row], numbers: list[int], merged: str) -> None:
        left, top, _, bottom = range_boundaries(merged)
        if not (left and top and bottom) or bottom > limits.MOST_ROWS:
            raise limits.too_large_a_table()
        if top in rows and (shown := rows[top].cells.get(left - 1)):
            below = numbers[bisect_right(numbers, top) : bisect_right(numbers, bottom)]
            self._count(len(below), top, left - 1)
            for number in below:
                rows[number].merged[left - 1] = shown
                # LibreOffice keeps what a merge has covered.
                rows[number].cells.pop(left - 1, None)

    def _count(self, cells: int, row: int, column: int) -> None:
        self._cells += cells
        if (
            self._cells > limits.MOST_CELLS
            or row > limits.MOST_ROWS
            or column >= limits.MOST_COLUMNS
        ):
            raise limits.too_large_a_table()

    def _cells_in(self, row: Element) -> Iterator[tuple[int, str]]:
        column = -1
        for cell in row.iterfind("c"):
            letters = cell.get("r", "").rstrip("0123456789")
            column = column_index_from_string(letters) - 1 if letters else column + 1
            if len(cell) and (text := self._shown(cell)):
                yield column, text

    def _shown(self, cell: Element) -> str:
        kind, value = cell.get("t", "n"), cell.findtext("v")
        if (inline := cell.find("is")) is not None:
            return _text(inline)
        if not value:
            # No spreadsheet program has worked this formula out, so it is all that there is.
            formula = cell.findtext("f") if kind != "str" else None
            return tidy(f"={formula}") if formula else ""
        match kind:
            case "s":
                return self._strings[int(value)]
            case "b":
                return "TRUE" if value == "1" else "FALSE"
            case "d":
                return value[:10]
            case "n":
                return self._number(value, int(cell.get("s") or 0))
        return "" if kind == "e" else tidy(unescape(value))

    def _number(self, value: str, style: int) -> str:
        number = float(value)
        pattern = self._formats[style] if 0 <= style < len(self._formats) else ""
        if pattern == "date" and 1 <= number < _LAST_DAY:
            day = from_excel(number, self._epoch)
            # Whoever types a year into a cell formatted as a date gets a day of 1905.
            if isinstance(day, datetime) and day.year != 1905:
                return day.date().isoformat()
        digits = f"{Decimal(f'{number:.15g}'):f}"
        return digits.zfill(len(pattern)) if pattern.isdigit() else digits


def _number_formats(package: Package, path: str) -> Iterator[str]:
    """For each style: "date", the zeros that a number is padded to, or nothing."""
    codes = {str(built_in): "date" for built_in in _BUILT_IN_DATES}
    for element in package.elements(path, "numFmts", "cellXfs"):
        for each in element:
            if element.tag == "cellXfs":
                yield codes.get(each.get("numFmtId", ""), "")
            else:
                code = each.get("formatCode", "")[:100]
                zeros = code if re.fullmatch("0{2,20}", code) else ""
                codes[each.get("numFmtId", "")] = "date" if is_date_format(code) else zeros


def _text(string: Element) -> str:
    """All its runs, without the phonetic guide."""
    runs = (part if part.tag == "t" else part.find("t") for part in string if part.tag != "rPh")
    return tidy(unescape("".join(run.text or "" for run in runs if run is not None)))

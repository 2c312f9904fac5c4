"""A program that reads a workbook or a Word file, and prints its cells as JSON.

calamine builds a full grid out to the farthest cell, and ends the whole process if it can't. So it
runs here, with its memory capped, and not in the server. Nothing of Paiju is imported.
"""

import ctypes
import io
import json
import re
import sys
from contextlib import suppress
from datetime import date
from decimal import Decimal
from typing import Any
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

# The formats that show a zero which the number itself lacks: 007, or 2019.10.
_ZEROS = re.compile(r"(0{1,20})(?:\.(0{1,9}))?(?:_.)?")
_DAY_ZERO = date(1899, 12, 30)


def _cap_memory(size: int) -> None:
    if sys.platform == "win32":
        # JOBOBJECT_EXTENDED_LIMIT_INFORMATION, with JOB_OBJECT_LIMIT_PROCESS_MEMORY.
        kernel, limits = ctypes.windll.kernel32, (ctypes.c_uint64 * 18)()
        job, limits[2], limits[14] = kernel.CreateJobObjectW(None, None), 0x100, size
        kernel.SetInformationJobObject(job, 9, limits, ctypes.sizeof(limits))
        kernel.AssignProcessToJobObject(job, ctypes.c_void_p(-1))
    else:
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # macOS has no such limit.
            resource.setrlimit(resource.RLIMIT_AS, (size, size))


def _read_workbook(path: str, limits: dict[str, int]) -> list[Any] | str:
    """Each sheet's name, whether it is hidden, its rows and its merges; or why it is refused."""
    book = CalamineWorkbook.from_path(path)
    if len(book.sheet_names) > limits["sheets"]:
        return "too_many_sheets"
    formats, sheets, filled, filled_rows = {}, [], 0, 0
    with suppress(Exception):  # Odd styles are no reason to refuse the names.
        formats = _xls_formats(path) if path.endswith(".xls") else _xlsx_formats(path)
    for about in (each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet):
        sheet = book.get_sheet_by_name(about.name)
        bottom, right = sheet.end or (0, 0)
        if bottom >= limits["rows"] or right >= limits["columns"]:
            return "too_large"
        rows = {}
        for y, row in enumerate(sheet.to_python(skip_empty_area=False)):
            if cells := [(x, value) for x, value in enumerate(row) if value != ""]:
                rows[y] = {x: _text(v, formats.get((about.name, y, x), "")) for x, v in cells}
                if (filled := filled + len(cells)) > limits["cells"]:
                    return "too_large"
                if (filled_rows := filled_rows + 1) > limits["filled_rows"]:
                    return "too_many_rows"
        hidden = about.visible != SheetVisibleEnum.Visible
        sheets.append((about.name, hidden, rows, sheet.merged_cell_ranges or []))
    return sheets


def _read_document(path: str, limits: dict[str, int]) -> list[Any] | str:
    """As one sheet, in which a paragraph is a row with one cell."""
    from docx import Document
    from docx.table import Table

    rows: list[dict[int, str]] = []
    merges = {}
    for block in Document(path).iter_inner_content():
        if not isinstance(block, Table):
            rows += [dict(enumerate(line.split("\t"))) for line in block.text.split("\n")]
            continue
        tops: dict[object, tuple[int, int]] = {}
        columns: list[int] = []
        for row in block.rows:
            # A merged cell is given once for each place that it covers.
            cells = {cell._tc: (x, cell) for x, cell in reversed([*enumerate(row.cells)])}
            starts = sorted(x for x, _ in cells.values())
            # Borders that were dragged a little make new columns, which no reader sees.
            columns, texts = columns if len(columns) == len(starts) else starts, {}
            for x, (key, (_, cell)) in zip(columns, reversed(cells.items()), strict=True):
                if key in tops:
                    merges[tops[key]] = (len(rows), x)
                else:
                    tops[key], texts[x] = (len(rows), x), cell.text
            rows.append(texts)
    if len(rows) > limits["filled_rows"]:
        return "too_many_rows"
    if any(x >= limits["columns"] for row in rows for x in row):
        return "too_large"
    return [("", False, dict(enumerate(rows)), [*merges.items()])]


def _xlsx_formats(path: str) -> dict[tuple[str, int, int], str]:
    """calamine gives no number formats. openpyxl is slow, so it is asked only if one may matter."""
    styles = ZipFile(path).read("xl/styles.xml")
    if not re.search(rb'formatCode="0[0.]|numFmtId="2"', styles):
        return {}
    sys.modules["numpy"] = None  # type: ignore[assignment]  # It would reserve all the memory.
    from openpyxl import load_workbook

    formats = {}
    for sheet in load_workbook(path, read_only=True, data_only=True):
        sheet.reset_dimensions()
        for cell in (cell for row in sheet.rows for cell in row if cell.value is not None):
            formats[sheet.title, cell.row - 1, cell.column - 1] = cell.number_format
    return formats


def _xls_formats(path: str) -> dict[tuple[str, int, int], str]:
    from xlrd import open_workbook

    book = open_workbook(path, io.StringIO(), formatting_info=True, ragged_rows=True)
    return {
        (sheet.name, y, x): book.format_map[book.xf_list[cell.xf_index].format_key].format_str
        for sheet in book
        for y, row in enumerate(sheet)
        for x, cell in enumerate(row)
        if isinstance(cell.value, float)
    }


def _text(value: object, number_format: str) -> str:
    match value:
        case bool():
            return str(value).upper()
        case date() if value.year == 1905 or value.year > 2200:
            # A year, or 195803, typed into a cell that was formatted as a date.
            return str(value.toordinal() - _DAY_ZERO.toordinal())
        case date():
            return value.isoformat()[:10]
        case int() | float() if abs(value) >= 1e15:
            return f"{value:.5E}"  # Its last digits were lost, as this spelling shows.
        case int() | float():
            whole, _, decimals = f"{Decimal(f'{value:.15g}'):f}".partition(".")
            if zeros := _ZEROS.fullmatch(number_format):
                whole = whole.zfill(len(zeros[1]))
                decimals = decimals and decimals.ljust(len(zeros[2] or ""), "0")
            return f"{whole}.{decimals}".rstrip(".")
    return str(value)


if __name__ == "__main__":
    given = json.loads(sys.argv[2])
    _cap_memory(given["memory"])
    try:
        read = _read_document if sys.argv[1].endswith(".docx") else _read_workbook
        print(json.dumps(read(sys.argv[1], given)))
    except PasswordError:
        print('"locked"')

"""The sheets of an XLSX, XLS, XLSB or ODS workbook, or the tables of a DOCX file."""

import json
import re
import subprocess
import sys
from bisect import bisect_right
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from frame.phrases import phrase
from frame.refusals import Refused
from sheets import limits
from sheets.cells import Sheet, SheetRow, clean_cell

_PROGRAM = Path(__file__).with_name("workbook_process.py")
_LIMITS = {
    "memory": limits.WORKBOOK_MEMORY,
    "sheets": limits.MOST_SHEETS,
    "rows": limits.MOST_ROWS,
    "columns": limits.MOST_COLUMNS,
    "filled_rows": limits.MOST_FILLED_ROWS,
    "cells": limits.MOST_CELLS,
}
# calamine reports none for ODS and XLSB.
_WITH_MERGES = ("xlsx", "xls", "docx")
_OUT_OF_MEMORY = re.compile(rb"Cell limit exceeded|memory allocation of|MemoryError")

# Rows and columns count from 0. A merge is its first and last cell.
_Cells = dict[int, dict[int, str]]
_Merge = tuple[tuple[int, int], tuple[int, int]]
_decode = msgspec.json.Decoder(str | list[tuple[str, bool, _Cells, list[_Merge]]]).decode


def read_workbook(data: bytes, kind: str) -> list[Sheet]:
    # Only from a file with the right ending does calamine say why it can't be read.
    with TemporaryDirectory(prefix="paiju-", ignore_cleanup_errors=True) as folder:
        (file := Path(folder, f"workbook.{kind}")).write_bytes(data)
        command = [sys.executable, "-P", str(_PROGRAM), str(file), json.dumps(_LIMITS)]
        try:
            done = subprocess.run(
                command, capture_output=True, timeout=limits.WORKBOOK_SECONDS, check=False
            )
        except subprocess.TimeoutExpired:
            raise limits.table_too_large() from None
    if done.returncode:
        raise limits.table_too_large() if _OUT_OF_MEMORY.search(done.stderr) else damaged()
    match _decode(done.stdout):
        case "locked":
            cause = phrase(
                "This workbook is locked with a password. "
                "Open it, remove the password, and save it again as an .xlsx file."
            )
            raise Refused("other_format", cause)
        case "too_many_sheets":
            raise limits.too_many_sheets()
        case "too_many_rows":
            raise limits.too_many_rows()
        case list(sheets):
            return [
                Sheet(
                    _rows(cells, merges),
                    clean_cell(name),
                    hidden,
                    records_merges=kind in _WITH_MERGES,
                )
                for name, hidden, cells, merges in sheets
            ]
    raise limits.table_too_large()


def damaged(_part: str = "") -> Refused:
    cause = phrase(
        "This file is damaged or incomplete. "
        "Open it in Office or WPS and save it again as an .xlsx or .docx file, "
        "or have it sent again."
    )
    return Refused("damaged", cause)


def _rows(cells: _Cells, merges: list[_Merge]) -> list[SheetRow]:
    rows = {
        y: SheetRow(y + 1, texts)
        for y, row in cells.items()
        if (texts := {x: text for x, cell in row.items() if (text := clean_cell(cell))})
    }
    filled, covered = list(rows), 0
    for (top, left), (bottom, _) in merges:
        below = filled[bisect_right(filled, top) : bisect_right(filled, bottom)]
        if bottom >= limits.MOST_ROWS or (covered := covered + len(below)) > limits.MOST_CELLS:
            raise limits.table_too_large()
        if top in rows and (shown := rows[top].cells.get(left)):
            for y in below:
                rows[y].merged[left] = shown
                # LibreOffice keeps what a merge has covered.
                rows[y].cells.pop(left, None)
    return list(rows.values())

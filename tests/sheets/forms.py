"""Entry forms of invented people, saved in different ways."""

import io
import json
import zipfile

import pytest
from openpyxl import Workbook

from frame.refusals import Refused
from paiju.config.paths import ROOT
from sheets.files import open_file
from sheets.rosters import no_list_found, read_roster

CASES = ROOT / "tests" / "cases" / "entry-forms"
LISTS = CASES.with_name("lists-as-they-come")
FILES = ["plain.csv", "saved-by-excel-gb18030.csv", "merged-cells.xlsx"]
(EXPECTED,) = json.loads((CASES / "expected.json").read_bytes()).values()
PLAIN = (CASES / "plain.csv").read_text(encoding="utf-8-sig")
UNIT = "合江县老年体协"
SHEET = "xl/worksheets/sheet1.xml"


def roster(data, name="", answers=None):
    """As the command reads it. Text stands for a file that holds it."""
    read = read_roster(
        open_file(data.encode() if isinstance(data, str) else data, name), answers or {}
    )
    if read.is_empty:
        raise no_list_found()
    return read


def people(data, *details):
    """Each as a dict, as `paiju roster` has them; or the details that are asked for."""
    listed = roster(data).people
    if len(details) == 1:
        return [getattr(each, details[0]) for each in listed]
    if details:
        return [tuple(getattr(each, detail) for detail in details) for each in listed]
    return [{key: getattr(each, key) for key in EXPECTED[0]} for each in listed]


def problems(data):
    read = roster(data)
    return [(each.place.row, each.cause.say()) for each in read.problems]


def refusal(data):
    with pytest.raises(Refused) as raised:
        roster(data)
    return raised.value


def rows_of(text):
    return [[cell or None for cell in line.split(",")] for line in text.splitlines()]


def workbook(rows=(), merged=(), change=None, **more_sheets):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    for name, others in more_sheets.items():
        sheet = book.create_sheet(name)
        for row in others:
            sheet.append(row)
    if change:
        change(book)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def patched(data, old, new, part=SHEET):
    parts = parts_of(data)
    assert old.encode() in parts[part]
    return zipped(parts | {part: parts[part].replace(old.encode(), new.encode())})


def summary(read):
    """Each person's name, unit and phone, with a dash if they don't play."""
    details = ((each.name, each.unit, each.phone, not each.plays and "-") for each in read.people)
    return "; ".join(" ".join(filter(None, each)) for each in details)

"""Each format of workbook is read, and none can hold up or end the program."""

import struct

import pytest

from sheets import limits
from tests.sheets.forms import LISTS, people, refusal, workbook, zipped

XLS = (LISTS / "excel-97.xls").read_bytes()
ODS = "urn:oasis:names:tc:opendocument:xmlns"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def ods(rows_repeated=1, columns_repeated=1):
    def row(text, rows=1, columns=1):
        return (
            f'<table:table-row table:number-rows-repeated="{rows}"><table:table-cell '
            f'table:number-columns-repeated="{columns}" office:value-type="string">'
            f"<text:p>{text}</text:p></table:table-cell></table:table-row>"
        )

    spaces = " ".join(f'xmlns:{each}="{ODS}:{each}:1.0"' for each in ("office", "table", "text"))
    content = (
        f"<office:document-content {spaces}><office:body><office:spreadsheet>"
        f'<table:table table:name="a">{row("姓名")}{row("张伟", rows_repeated, columns_repeated)}'
        "</table:table></office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<a/>", "content.xml": content})


def xlsb(row=1, column=0):
    def record(kind, body=b""):
        number = bytes([kind & 0x7F | 0x80, kind >> 7] if kind > 0x7F else [kind])
        return number + bytes([len(body)]) + body

    def text(words):
        return struct.pack("<I", len(words)) + words.encode("utf-16-le")

    def cell(y, x, words):
        return record(0, struct.pack("<I13x", y)) + record(6, struct.pack("<I4x", x) + text(words))

    def link(kind, target):
        attributes = f'Id="rId1" Type="{RELATIONS}/{kind}" Target="{target}"'
        return f"<Relationships><Relationship {attributes}/></Relationships>"

    sheets = record(156, bytes(8) + text("rId1") + text("名单")) + record(144)
    cells = record(145) + cell(0, 0, "姓名") + cell(row, column, "张伟") + record(146)
    return zipped(
        {
            "_rels/.rels": link("officeDocument", "xl/workbook.bin"),
            "xl/workbook.bin": record(131) + record(143) + sheets + record(157) + record(132),
            "xl/_rels/workbook.bin.rels": link("worksheet", "worksheets/sheet1.bin"),
            "xl/worksheets/sheet1.bin": record(129) + record(148, bytes(16)) + cells + record(130),
        }
    )


def xls_with_last_cell_at(row, column):
    number = b"\x03\x02\x0e\x00"
    last = number + struct.pack("<HH", 3, 3)
    assert last in XLS
    return XLS.replace(last, number + struct.pack("<HH", row, column))


def test_excel_97():
    assert people(XLS, "name", "unit", "phone") == [
        ("赵试文", "河东社区", "13800000001"),
        ("钱试兰", "河西社区", "13800000002"),
    ]


@pytest.mark.parametrize("make", [ods, xlsb])
def test_other_formats(make):
    assert people(make(), "name") == ["张伟"]


def test_a_number_keeps_the_zeros_that_its_format_shows():
    def pad(book):
        book.active["A2"].number_format = "000"

    xlsx = workbook([["编号", "姓名"], [7, "赵试文"]], change=pad)
    xls = (LISTS.parent / "padded-number.xls").read_bytes()
    assert people(xlsx, "number") == people(xls, "number") == ["007"]


TINY_BUT_HUGE = {
    "xls, a far cell": lambda: xls_with_last_cell_at(65_535, 1400),
    "xls, a very far cell": lambda: xls_with_last_cell_at(65_535, 65_535),
    "xlsb, a far cell": lambda: xlsb(1_000_000, 90),
    "xlsb, a very far cell": lambda: xlsb(1_048_575, 16_383),
    "ods, repeated rows": lambda: ods(1_000_000, 1),
    "ods, repeated cells": lambda: ods(90_000, 250),
    "ods, endless repeats": lambda: ods(2_000_000_000, 2_000_000_000),
}


@pytest.mark.parametrize("kind", TINY_BUT_HUGE)
def test_a_tiny_file_with_a_huge_grid(kind):
    assert refusal(TINY_BUT_HUGE[kind]()).code == "too_large"


def test_a_workbook_that_takes_too_long(monkeypatch):
    monkeypatch.setattr(limits, "WORKBOOK_SECONDS", 0)
    assert refusal(XLS).code == "too_large"


@pytest.mark.parametrize("length", [8, 600, 1500])
def test_a_workbook_cut_short_says_what_to_do_and_nothing_else(length, capfd):
    assert "save it again as an .xlsx" in refusal(XLS[:length]).say()
    assert capfd.readouterr() == ("", "")

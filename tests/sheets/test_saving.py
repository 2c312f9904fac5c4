"""One list, however it was saved, reads the same."""

import csv
import io
import random
from contextlib import suppress
from datetime import date

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.utils.datetime import MAC_EPOCH

from frame.refusals import Refused
from tests.sheets.forms import (
    CASES,
    EXPECTED,
    FILES,
    PLAIN,
    parts_of,
    patched,
    people,
    problems,
    rows_of,
    workbook,
    zipped,
)

DRESSED = (CASES / "saved-by-excel-gb18030.csv").read_bytes().decode("gb18030")
MERGED = (CASES / "merged-cells.xlsx").read_bytes()
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030"]
TRADITIONAL = (
    "隊內職責,姓名,性別,單位,聯絡電話\n"
    "領隊,陳國華,男,灣仔體協,9123 4567\n運動員,許功蓋,女,灣仔體協,\n"
)


@pytest.mark.parametrize("name", FILES)
def test_the_cases_read_as_expected(name):
    data = (CASES / name).read_bytes()
    assert (people(data), problems(data)) == (EXPECTED, [])


@pytest.mark.parametrize("text", [PLAIN, DRESSED], ids=["plain", "dressed"])
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_any_encoding_separator_and_line_end(text, encoding):
    for separator in (",", ";", "\t", "|", "，", "；", ", ", " ", "\u3000"):
        for end in ("\n", "\r\n", "\r"):
            data = end.join(text.splitlines()).replace(",", separator).encode(encoding)
            assert (people(data), problems(data)) == (EXPECTED, []), (separator, end)


@pytest.mark.parametrize("encoding", ["big5", "gb18030", "utf-8"])
def test_traditional_characters(encoding):
    assert people(TRADITIONAL.encode(encoding), "name", "unit", "plays", "phone") == [
        ("陳國華", "灣仔體協", False, "91234567"),
        ("許功蓋", "灣仔體協", True, None),
    ]


@pytest.mark.parametrize(
    ("encoding", "surnames", "given"),
    [
        ("gb18030", "王李张郑谢肖钱叶卢陆曾单", "伟平芳娜敏静丽强磊军洋勇艳杰婷鑫淼"),
        ("big5", "王李張鄭謝蕭錢葉盧陸曾單", "偉平芳娜敏靜麗強磊軍洋勇豔傑婷鑫淼"),
        ("gb18030", "王李張鄭謝蕭錢葉盧陸曾單", "偉平芳娜敏靜麗強磊軍洋勇豔傑婷鑫淼"),
    ],
)
def test_three_names_are_nearly_always_read_and_never_misread(encoding, surnames, given):
    chance, read = random.Random(1), 0
    for _ in range(300):
        names = [chance.choice(surnames) + chance.choice(given) for _ in range(3)]
        with suppress(Refused):
            assert people("\n".join(["姓名", *names]).encode(encoding), "name") == names
            read += 1
    assert read >= 280


def test_rare_and_western_characters():
    assert people("姓名\n刘䶮\n王𠮷\n".encode("gb18030"), "name") == ["刘䶮", "王𠮷"]
    assert people("Name\nJosé Müller".encode("cp1252"), "name") == ["José Müller"]
    assert people("Name\nJosé Müller".encode(), "name") == ["José Müller"]


@pytest.mark.parametrize("first", ["sep=;\r\n", '"sep=;"\n', "\ufeffSEP=;;;\n", "\n\n", "# 名单\n"])
def test_a_line_before_the_header(first):
    assert people(first + PLAIN.replace(",", ";") + "\x1a") == EXPECTED


def test_quoted_cells():
    text = io.StringIO()
    rows = [[*row, "第一行,\n第二行"] for row in rows_of(PLAIN)]
    rows[0][1], rows[0][-1] = "姓\n名", "备注"
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(rows)
    assert people(text.getvalue()) == EXPECTED


def test_a_markdown_table():
    lines = [f"| {line.replace(',', ' | ')} |" for line in PLAIN.splitlines()]
    text = "\n".join([lines[0], "|---" * 6 + "|", *lines[1:]])
    assert (people(text), problems(text)) == (EXPECTED, [])


def test_merged_cells_saved_as_csv():
    text = (
        "大贰比赛报名表,,,,\n序号,参赛单位,职务,姓名,手机号码\n1,合江县老年体协,领队,曾国华,13800000001\n"
        "2,,运动员,张伟,13800000002\n3,,,单玉兰,13800000003\n4,,,欧阳明秀,\n5,,,张伟,13800000005\n"
        "6,,,,\n注：请于开赛前三日交回。,,,,\n"
    )
    assert (people(text), problems(text)) == (EXPECTED, [])


@pytest.mark.parametrize("text", [PLAIN, DRESSED], ids=["plain", "dressed"])
def test_as_a_workbook_in_any_corner_of_any_sheet(text):
    rows = rows_of(text)
    moved = [[], [], *([None, None, *row] for row in rows)]
    notes = [["填表说明"], ["姓名", "请填写真实姓名"], ["电话", "手机"], ["性别", "男或女"]]
    sample = [["姓名", "电话"], ["张三", "13900000000"]]
    for data in (workbook(rows), workbook(moved), workbook(notes, 示例=sample, 报名=rows)):
        assert (people(data), problems(data)) == (EXPECTED, [])


def test_a_hidden_sheet_is_read_only_if_no_other_has_people():
    def hide(book):
        book["去年"].sheet_state = "hidden"

    last_year = [["姓名"], ["王芳"]]
    assert people(workbook(rows_of(PLAIN), change=hide, 去年=last_year)) == EXPECTED
    assert people(workbook(change=hide, 去年=last_year), "name") == ["王芳"]


def test_a_sheet_for_each_unit():
    data = workbook(
        甲=[["单位：合江"], ["姓名"], ["张伟"]], 乙=[["单位：泸县"], ["姓名"], ["王芳"]]
    )
    found = [(place.sheet, place.row, unit) for place, unit in people(data, "place", "unit")]
    assert found == [("甲", 3, "合江"), ("乙", 3, "泸县")]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('<dimension ref="A1:G10"', '<dimension ref="A1"'),
        ('<dimension ref="A1:G10"', '<dimension ref="A1:XFD1048576"'),
        ("<v>13800000002</v>", "<v>1.3800000002E10</v>"),
        ("<v>13800000002</v>", "<f>G3+1</f><v>13800000002.0</v>"),
        ("</sheetData>", '<row r="1048576"><c r="XFD1048576" s="0"/></row></sheetData>'),
        ('ref="A1:G1"', 'ref="A1:XFD1"'),
        ("schemas.openxmlformats.org/spreadsheetml/2006", "purl.oclc.org/ooxml/spreadsheetml"),
    ],
)
def test_what_other_programs_write(old, new):
    assert people(patched(MERGED, old, new)) == EXPECTED


def test_styles_that_are_odd_or_missing():
    assert people(patched(MERGED, "</fills>", "<fill/></fills>", "xl/styles.xml")) == EXPECTED
    parts = parts_of(MERGED)
    del parts["xl/styles.xml"]
    assert people(zipped(parts)) == EXPECTED


def test_cells_without_addresses_and_text_in_runs():
    name = CellRichText("张", TextBlock(InlineFont(b=True), "伟"))
    data = workbook([["姓名", "单位"], [name, "=Z1"]])
    data = patched(data, '<c r="B2"><f>Z1</f><v></v>', '<c t="str"><f>Z1</f><v>合江</v>')
    assert people(patched(data, '<row r="2"', "<row"), "name", "unit") == [("张伟", "合江")]


@pytest.mark.parametrize("mac", [False, True])
def test_dates_and_padded_numbers(mac):
    def change(book):
        book.active["B3"].number_format = "yyyy-mm-dd"
        book.active["D2"].number_format = "000000000000"
        book.epoch = MAC_EPOCH if mac else book.epoch

    rows = [
        ["姓名", "出生年月", "入会日期", "电话"],
        ["张伟", date(1958, 3, 2), date(2020, 5, 1), 83012345678],
    ]
    data = workbook([*rows, *([] if mac else [["王芳", 1960]])], change=change)
    found = people(data, "birth_year", "joined", "phone")
    assert found == [(1958, date(2020, 5, 1), "083012345678"), (1960, None, None)][: 2 - mac]


def test_merged_roles_and_a_name_merged_over_two_rows():
    rows = rows_of(
        "职务,姓名,电话\n教练,曾国华,\n,李强,\n运动员,张伟,13800000002\n,,5551234\n,王芳,"
    )
    data = workbook(rows, merged=["A2:A3", "A4:A6", "B4:B5"])
    assert people(data, "name", "plays") == [
        ("曾国华", False),
        ("李强", False),
        ("张伟", True),
        ("王芳", True),
    ]
    assert problems(data) == []

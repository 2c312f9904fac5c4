"""What is no table, or too much of one, is refused with advice. Nothing else may go wrong."""

import random
import struct
import tracemalloc
from contextlib import suppress

import pytest

from frame.refusals import Refused
from sheets import limits
from tests.sheets.forms import (
    CASES,
    FILES,
    LISTS,
    PLAIN,
    SHEET,
    parts_of,
    patched,
    refusal,
    roster,
    zipped,
)

MERGED = (CASES / "merged-cells.xlsx").read_bytes()
XLS = (LISTS / "excel-97.xls").read_bytes()
COMPOUND = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504)


NO_TABLES = {
    "xls": (COMPOUND, "damaged"),
    "encrypted": (
        XLS.replace(b"\xe1\x00\x02\x00\xb0\x04", b"\x2f\x00\x02\x00\x01\x00"),
        "password",
    ),
    "doc": (COMPOUND + "WordDocument".encode("utf-16-le"), "Word"),
    "docx": (zipped({"word/document.xml": "<a/>"}), "damaged"),
    "pdf": (b"%PDF-1.7\n", "PDF"),
    "ods": (zipped({"content.xml": "<a/>"}), "damaged"),
    "numbers": (zipped({"Index/Document.iwa": ""}), ".numbers"),
    "zip": (zipped({"合江.xlsx": MERGED}), "Unpack"),
    "png": (b"\x89PNG\r\n\x1a\n", "picture"),
    "jpeg": (b"\xff\xd8\xff\xe0", "picture"),
    "html": ("\ufeff<html><table><tr><td>姓名</td></tr></table>", "web page"),
    "cut short": (MERGED[:2000], "damaged"),
    "merged columns": (patched(MERGED, 'ref="B3:B7"', 'ref="B:C"'), "damaged"),
    "noise": (random.Random(1).randbytes(4000), "not a table"),
    "damaged text": (PLAIN.encode()[:-15] + b"\xff", "damaged"),
    "empty": (b"", "empty"),
    "blank": (" \n,,\n", "empty"),
    "letter": ("各位会员：\n本周六下午两点比赛，请准时参加。\n谢谢", "No list"),
    "prose": ("hello world\nThis is not a table.", "No list"),
    "json": ('{"name": "张伟", "phone": "13800000002"}', "JSON"),
    "request": ("Please send the names. We need them, and soon.\nThank you", "No list"),
    "no names": ("单位,性别,电话\n合江,男,13800000001", "No list"),
    "prices": ("品名,金额\n苹果,3\n香蕉,4", "No list"),
    "figures": ("1,2,3\n4,5,6", "No list"),
    "open quote": ('姓名,电话\n"张伟,13800000002\n王芳,13800000003\n', "Line 2: A quotation"),
}


@pytest.mark.parametrize("kind", NO_TABLES)
def test_a_file_that_is_no_table_gets_advice(kind):
    data, advice = NO_TABLES[kind]
    assert advice in refusal(data).say()


@pytest.fixture(scope="module")
def bomb():
    return zipped(parts_of(MERGED) | {SHEET: b" " * (limits.LARGEST_UNPACKED + 1)})


def peak_while_refusing(data):
    refusal(MERGED[:100])  # Imports are not the file's doing.
    tracemalloc.start()
    try:
        return refusal(data), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_a_workbook_that_unpacks_too_far_is_refused_without_unpacking_it(bomb):
    refused, peak = peak_while_refusing(bomb)
    assert "64 MiB" in refused.say()
    assert peak < 2**20


def test_nor_is_it_unpacked_if_it_understates_its_size(bomb):
    lying = bomb.replace(struct.pack("<I", limits.LARGEST_UNPACKED + 1), struct.pack("<I", 1000))
    refused, peak = peak_while_refusing(lying)
    assert refused.code == "damaged"
    assert peak < 2**20


TOO_LARGE = {
    "file": lambda: b"a" * (limits.LARGEST_FILE + 1),
    "lines": lambda: "姓名" + "\n" * limits.MOST_ROWS + "张伟",
    "columns": lambda: "姓名,电话" + "," * limits.MOST_COLUMNS + "x",
    "far row": lambda: patched(MERGED, 'r="A10"', 'r="A1048576"'),
    "far cell": lambda: patched(MERGED, 'r="A10"', 'r="CA1000000"'),
    "far column": lambda: patched(MERGED, 'r="A10"', 'r="XFD10"'),
    "merged range": lambda: patched(MERGED, 'ref="B3:B7"', 'ref="B3:XFD1048576"'),
}


@pytest.mark.parametrize("kind", TOO_LARGE)
def test_a_table_beyond_the_limits(kind):
    assert refusal(TOO_LARGE[kind]()).code == "too_large"


PIECES = [
    *"\",;\t\n\r :：()（）='-/.\0²①٣\ufeff",
    *(
        "姓名",
        "姓",
        "名",
        "单位",
        "领队",
        "队员1",
        "电话",
        "年龄",
        "出生",
        "入会日期",
        "编号",
        "同上",
    ),
    *("张伟", "男", "例", "1e99", "9" * 30, "99999", "1958-13-40", "0000", "sep=", "合计"),
]
XML_PIECES = [b"", b"-1", b"0", b"1e999", b"nan", b"99999999999", b"A0", b"ZZZZ1", b"s", b"d", b"<"]


def mutated(data, pieces, chance):
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(data) + 1)
        data = data[:at] + chance.choice(pieces) + data[at + chance.choice((0, 1, 3, 20)) :]
    return data


def damaged_texts(chance):
    yield mutated(PLAIN, PIECES, chance).encode(chance.choice(("utf-8", "gb18030", "utf-16-le")))
    rows = (chance.choices([*PIECES, *[""] * 9], k=4) for _ in range(5))
    yield "\n".join(map(chance.choice(",\t ").join, rows)).encode()


def damaged_files(chance):
    yield mutated(XLS, [chance.randbytes(1)], chance)
    yield mutated((CASES / chance.choice(FILES)).read_bytes(), [chance.randbytes(1)], chance)
    parts = parts_of(MERGED)
    name = chance.choice([SHEET, SHEET, *parts])
    pieces = parts[name].replace(b"<v>", b'<v>\0"').replace(b"</v>", b'"\0</v>').split(b'"')
    pieces[chance.randrange(len(pieces))] = chance.choice(XML_PIECES)
    yield zipped(parts | {name: b'"'.join(pieces).replace(b'\0"', b"").replace(b'"\0', b"")})


@pytest.mark.parametrize(("damaged", "times"), [(damaged_texts, 300), (damaged_files, 12)])
def test_damaged_files_are_read_or_refused(damaged, times):
    chance, read = random.Random(6), 0
    for _ in range(times):
        for data in damaged(chance):
            with suppress(Refused):
                found = roster(data)
                assert all(0 < len(each.name) <= 50 for each in found.people)
                assert found.people or found.problems
                read += 1
    assert read > times / 2

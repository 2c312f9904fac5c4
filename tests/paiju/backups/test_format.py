import io
from datetime import UTC, datetime
from zipfile import ZipFile

import pytest

from frame.refusals import Refused
from paiju.backups import format
from tests.paiju.backups.files import forge, forge_manifest

ROWS = [["张伟", 1, None], ['a\nb\u2028"\\\0', 2**70, {"lone": "\ud800"}]]


@pytest.fixture
def path(tmp_path):
    with (tmp_path / "file").open("wb") as file, format.writing(file) as backup:
        backup.add("people", ["a", "b", "c"], ROWS)
        backup.finish("0.1.0", datetime(2026, 1, 1, tzinfo=UTC), [("clubs", "0001_initial")])
    return tmp_path / "file"


def read(data):
    try:
        backup = format.Reader(io.BytesIO(data))
        backup.check()
        return backup.manifest, list(backup.rows("people"))
    except Refused as refusal:
        return refusal.code


def test_any_text_and_number_comes_back(path):
    assert read(path.read_bytes())[1] == ROWS


def test_a_file_cut_short_anywhere_is_refused(path):
    data = path.read_bytes()

    assert {read(data[:length]) for length in range(len(data))} == {"damaged"}


def test_a_changed_bit_is_refused_or_changes_nothing(path):
    data = path.read_bytes()
    harmless = [read(data), "damaged", "not_a_backup"]

    for place, byte in enumerate(data):
        for bit in range(8):
            assert read(data[:place] + bytes([byte ^ 1 << bit]) + data[place + 1 :]) in harmless


@pytest.mark.parametrize(
    "change", [lambda text: text + "[]\n", lambda text: text.partition("\n")[2], "x{}".format]
)
def test_rows_that_were_added_removed_or_garbled_are_refused(path, change):
    forge(path, "tables/people.jsonl", change)

    assert read(path.read_bytes()) == "damaged"


def test_a_later_version_is_named_as_that_whatever_else_has_changed(path):
    forge_manifest(path, lambda old: {"version": 2, "tables": "in another shape"})

    assert read(path.read_bytes()) == "newer_backup"


def test_other_files_are_not_backups(path):
    with ZipFile(path, "w") as workbook:
        workbook.writestr("xl/workbook.xml", "")

    assert {read(path.read_bytes()), read(b"SQLite format 3\0")} == {"not_a_backup"}

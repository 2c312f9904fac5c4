import json
import subprocess
import sys
from zipfile import ZipFile

import pytest

from gameplay.matches.archived import archived_matches
from tests.gameplay.hand_search.libraries import rows_of
from tests.services import ROOT

ARCHIVE = ROOT / "tests/tournaments/archive/version-1.paiju.zip"
RECORDS = [
    *{path.parent: path for path in sorted(ROOT.glob("tests/cases/*/*.paiju.jsonl"))}.values()
]
HEADER = '{"format": "paiju-record", "version": 1, "game": "daer", "players": ["=甲", "乙"]}\n'
POINTS = '{"type": "result", "deltas": [3, -3], "winner": 0}\n'


def test_the_rows_say_what_the_json_says(paiju):
    done = paiju("replay", "--csv", *RECORDS)

    due = [
        (str(path), number, seat, hand["outcome"], int(hand["winner"] == seat), delta)
        for path in RECORDS
        for number, hand in enumerate(json.loads(paiju("replay", path, "--json").out)["hands"], 1)
        for seat, delta in enumerate(hand["deltas"])
    ]
    columns = ("file", "hand", "seat", "outcome", "won", "delta")
    found = [tuple(row[name] for name in columns) for row in rows_of(done.out)]
    assert (done.status, found) == (0, [tuple(map(str, row)) for row in due])
    assert paiju("replay", "--csv", *RECORDS, "--lang", "zh").out == done.out


def test_an_archive_sums_to_its_totals_without_django():
    check = "import sys; from paiju.cli.main import main; main(); sys.exit('django' in sys.modules)"
    command = [sys.executable, "-c", check, "replay", ARCHIVE, "--csv"]

    rows = rows_of(subprocess.check_output(command, cwd=ROOT).decode())

    matches = list(archived_matches(ARCHIVE.read_bytes()))
    assert len({row["file"] for row in rows}) == len(matches) > 1
    for match in matches:
        own = [row for row in rows if row["file"] == f"{ARCHIVE}/r{match.round}-t{match.table}"]
        sums = [sum(int(r["delta"]) for r in own if r["player"] == name) for name in match.players]
        assert sums == match.totals


def test_a_bad_file_is_named_and_stops_no_other(paiju, tmp_path):
    with ZipFile(tmp_path / "bad.zip", "w") as packed:
        packed.writestr("__MACOSX/._a.paiju.jsonl", b"\0\5")
        packed.writestr("a.paiju.jsonl", HEADER + '{"type": "dance"}\n')
    (tmp_path / "cut.zip").write_bytes(ARCHIVE.read_bytes()[:500])
    files = [tmp_path / name for name in ("bad.zip", "cut.zip", "missing")]

    done = paiju("replay", "--csv", *files, "-", stdin=HEADER + POINTS)

    assert done.status == 1
    assert [(r["file"], r["player"], r["delta"]) for r in rows_of(done.out)] == [
        ("stdin", "'=甲", "3"),
        ("stdin", "乙", "-3"),
    ]
    bad, cut, missing = done.err.splitlines()
    assert "bad.zip: a.paiju.jsonl: Line 2: " in bad
    assert "cut.zip: The ZIP file is damaged" in cut
    assert "missing" in missing


@pytest.mark.parametrize("more", [["--csv", "--json"], ["-"], ["-", "--json"]])
def test_wrong_usage(paiju, more):
    assert paiju("replay", RECORDS[0], *more).status == 2

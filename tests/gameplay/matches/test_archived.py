"""Reading an archive's matches with no database."""

import io
import zipfile
from pathlib import Path

import pytest

from frame.refusals import Refused
from gameplay.matches.archived import archived_matches
from gameplay.rules.record import read_record

ARCHIVE = (Path(__file__).parents[2] / "tournaments/archive/version-1.paiju.zip").read_bytes()


def test_each_match_is_a_record_that_replays_to_its_recorded_totals():
    matches = list(archived_matches(ARCHIVE))

    assert sorted((each.round, each.table) for each in matches) == [(1, 1), (1, 2), (2, 1), (2, 2)]
    for match in matches:
        record = read_record(match.record())
        assert record.replay.totals() == match.totals
        assert record.heading.title == "虚构杯 Invented Cup"
        assert all(record.players)


def test_a_changed_event_is_refused():
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(ARCHIVE)) as old, zipfile.ZipFile(packed, "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"deltas", b"deltaz"))

    with pytest.raises(Refused, match="damaged"):
        list(archived_matches(packed.getvalue()))

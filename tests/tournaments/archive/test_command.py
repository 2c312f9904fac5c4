"""`paiju verify ARCHIVE`, as its own process, on a computer with no installation."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.services import ROOT, Installation
from tests.tournaments.archive.archives import Forgery

# Made by the first release. Every later one must still verify it, so it is never made again.
RELEASED = Path(__file__).with_name("version-1.paiju.zip")


@pytest.fixture
def verify(tmp_path):
    home = tmp_path / "home"
    home.mkdir()
    elsewhere = {"DATABASE_URL": f"sqlite:///{home}/db", "PAIJU_DATA": str(home / "data")}
    environment = Installation(tmp_path, HOME=str(home), TMPDIR=str(home), **elsewhere).environment

    def run(file):
        command = [sys.executable, "-m", "paiju", "verify", file]
        done = subprocess.run(
            command, env=environment, cwd=home, capture_output=True, encoding="utf-8"
        )
        assert list(home.iterdir()) == []
        return done

    return run


def test_the_first_releases_archive_verifies_as_the_manual_shows(verify):
    done = verify(RELEASED)
    assert (done.returncode, done.stderr) == (0, "")
    assert f"Fingerprint: {Forgery(RELEASED.read_bytes()).manifest['fingerprint']}" in done.stdout
    assert done.stdout in (ROOT / "docs/archive.md").read_text("utf-8")


def test_each_fault_is_named_and_no_fingerprint_is_printed(verify, tmp_path):
    forgery = Forgery(RELEASED.read_bytes())
    changed, dropped, *_ = forgery.matches
    forgery.change(changed, "match.opened", table=9)
    del forgery.streams[dropped]
    (tmp_path / "forged.zip").write_bytes(forgery.packed())
    done = verify(tmp_path / "forged.zip")
    assert done.returncode == 1
    assert done.stdout.splitlines() == [
        f"Stream {changed}, event 1: the event does not match its hash.",
        f"Stream {dropped}, event 1: the whole stream is missing.",
        "The archive is damaged, or has been tampered with.",
    ]


def test_the_standings_have_the_sealed_names_and_a_rename_is_told(verify, tmp_path, archive):
    forgery = Forgery(archive)
    person = forgery.first(forgery.tournament, "tournament.player_entered")["person"]
    forgery.manifest["words"]["people"][person] = "冒名者"
    (tmp_path / "forged.zip").write_bytes(forgery.packed())
    forgery.manifest["seals"][person]["name"] = "选手甲"
    (tmp_path / "renamed.zip").write_bytes(forgery.packed())

    forged, renamed = verify(tmp_path / "forged.zip"), verify(tmp_path / "renamed.zip")

    assert (forged.returncode, renamed.returncode) == (1, 0)
    assert "Player no. 1: the name is not the sealed one." in forged.stdout
    assert "1  选手甲  梅队" in renamed.stdout
    assert "sealed as “选手甲”, and renamed “冒名者” since" in renamed.stdout


def test_a_file_that_is_no_archive_is_refused(paiju):
    for file, told in ((__file__, "not a whole Paiju archive"), ("none.zip", "There is no file")):
        done = paiju("verify", file)
        assert done.status == 1
        assert told in done.err

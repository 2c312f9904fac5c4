"""An import is all or nothing, wherever it is cut off."""

import os
import signal
import subprocess
from pathlib import Path

import pytest
from django.db import connection

from gameplay.models import Match
from ledger import jobs, rebuilding, verification
from ledger.models import Job, StagedStream, Stream
from ledger.progress import quietly
from ledger.store import SYSTEM
from tests.factories import derived_rows
from tests.paiju.administering import become_administrator, call, sql
from tests.services import Installation, wait_for
from tests.tournaments.archive.archives import send
from tests.web import api, url
from tournaments.archive import storing
from tournaments.archive.format import Archive
from tournaments.archive.importing import import_archive

FILE = Path(__file__).with_name("version-1.paiju.zip")
TABLES = ("tournaments_tournament", "ledger_stream", "gameplay_match", "clubs_person")
SHOWN = "SELECT " + ", ".join(f"(SELECT count(*) FROM {table})" for table in TABLES)


def import_until_killed():
    """In a process of its own, in the middle of its third transaction."""
    storing.EVENTS_AT_ONCE, stage, calls = 1, storing.staging.stage, []

    def fatal(*given):
        stage(*given)
        calls.append(True)
        if len(calls) == 3:
            os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))

    storing.staging.stage = fatal
    import_archive(SYSTEM, Archive(FILE.read_bytes()))


@pytest.mark.slow
def test_a_killed_import_shows_nothing_is_backed_up_soundly_and_ends_by_itself(migrated, tmp_path):
    script = f"import {__name__} as test; test.import_until_killed()"
    with pytest.raises(subprocess.CalledProcessError):
        migrated.manage("shell", "--no-imports", "--command", script)
    assert sql(migrated, "SELECT count(*) FROM ledger_stagedstream") == [(2,)]
    assert sql(migrated, SHOWN) == [(0, 0, 0, 0)]

    backup, other = tmp_path / "midway.paiju-backup", Installation(tmp_path / "other")
    other.folder.mkdir()
    for installation, *command in (
        (migrated, "backup", backup),
        (other, "restore", backup),
        (other, "verify"),
    ):
        done = installation.run(*command)
        assert done.returncode == 0, done.stderr + done.stdout
    assert sql(other, SHOWN) == [(0, 0, 0, 0)]

    manifest = Archive(FILE.read_bytes()).manifest
    with migrated.serve() as site:
        become_administrator(site)
        wait_for(lambda: not list(migrated.data.glob("importing-*")), "the import to end")
        assert call(site, f"archives/{manifest.tournament}/")["fingerprint"] == manifest.fingerprint
    assert migrated.run("verify").returncode == 0


@pytest.fixture
def cut_off(archive, monkeypatch):
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL imports in one transaction")
    with monkeypatch.context() as patch:
        patch.setattr(storing.Storing, "complete", lambda self: signal.default_int_handler(0, None))
        with pytest.raises(KeyboardInterrupt):
            import_archive(SYSTEM, Archive(archive))
    return Archive(archive)


def test_what_a_failed_import_staged_is_on_no_page(cut_off, administrator):
    tournament = cut_off.manifest.tournament
    assert StagedStream.objects.count() == len(cut_off.streams)

    jobs.start_due_jobs()
    rebuilding.rebuild(quietly)

    assert [model.objects.count() for model in (Job, Stream, Match)] == [0, 0, 0]
    assert administrator.get(url("archive", tournament)).status_code == 404
    assert {api(administrator, "GET", f"matches/{e}/").status_code for e in cut_off.streams} == {
        404
    }
    assert verification.verify(quietly).sound


def test_sending_it_again_carries_on_and_gives_what_a_rebuild_does(cut_off, administrator):
    answer = send(administrator, cut_off.data)
    imported = derived_rows()

    rebuilding.rebuild(quietly)

    assert (answer.status_code, StagedStream.objects.count()) == (201, 0)
    assert (derived_rows(), verification.verify(quietly).sound) == (imported, True)

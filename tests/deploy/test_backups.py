"""A server's backups, with several web processes on PostgreSQL."""

import os
import signal
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.deploy.servers import Deployment
from tests.releases.make import BACKUP, RELEASES
from tests.services import Installation, wait_for

pytestmark = pytest.mark.slow

NAME = "仇梦蝶"
_ENDING_THE_CONNECTION = """
from django.db.backends.signals import connection_created
def end(execute, statement, values, *more):
    if "seq > " in statement:
        statement, values = "SELECT pg_terminate_backend(pg_backend_pid())", None
    return execute(statement, values, *more)
def watch(connection, **signal):
    connection.execute_wrappers.append(end)
connection_created.connect(watch)
import paiju.__main__
"""


def holds_the_name(file):
    with ZipFile(file) as backup:
        return NAME in backup.read("tables/clubs_person.jsonl").decode()


def holder_of(lock):
    """The process that has locked this file."""
    inode = f":{lock.stat().st_ino} "
    (line,) = [each for each in Path("/proc/locks").read_text().splitlines() if inode in each]
    return int(line.split()[4])


@pytest.mark.skipif(not Path("/proc/locks").exists(), reason="it reads /proc")
def test_one_schedule_backs_up_erases_and_outlives_its_process(postgres, tmp_path):
    url = postgres.new_database() + "?options=-c%20synchronous_commit%3Doff"
    server = Deployment(tmp_path, DATABASE_URL=url)

    def kept(reason="*"):
        return sorted(server.data.glob(f"backups/*-{reason}.paiju-backup"))

    with server.web(processes=3) as web:
        server.become_administrator()
        wait_for(lambda: kept("daily"), "the day's backup")
        club = f"clubs/{server.call('clubs/', {'name': '老年协会'})['id']}/"
        (person,) = server.call(f"{club}members/", {"names": [NAME]})["people"]
        server.open_tables(1)
        (first,) = wait_for(lambda: kept("round"), "the round's backup")
        old = tmp_path / "downloaded.paiju-backup"
        old.write_bytes(first.read_bytes())

        worker = holder_of(server.data / "schedule.lock")
        assert os.getpgid(worker) == web.pid
        os.kill(worker, signal.SIGKILL)
        wait_for(server.is_healthy, "another process")
        server.call(f"{club}members/{person}/data/", {}, method="DELETE")
        wait_for(lambda: not any(map(holds_the_name, kept())), "the erasure")
        server.open_tables(1)
        wait_for(lambda: len(kept("round")) >= 2, "the second round's backup")

        # As the guide runs it: with nothing in the environment but where the settings are.
        settings = tmp_path / "paiju.env"
        settings.write_text(f"PAIJU_DATA={server.data}\nDATABASE_URL={url}\n")
        shell = Installation(tmp_path, PAIJU_ENV_FILE=str(settings), HOME=str(tmp_path))
        command = [*shell.command, "restore", old, "--replace"]
        said = subprocess.check_output(command, env=shell.environment, text=True)

        assert said.startswith("Database: PostgreSQL ")
        assert "People erased: 1" in said
        assert len(server.call("clubs/")) == 2
        assert NAME not in server.api(f"{club}members/").text
        wait_for(lambda: kept("play"), "the backup after the restore")

    assert [len(kept(reason)) for reason in ("round", "before-restore", "play")] == [2, 1, 1]
    assert len(kept("daily")) <= 1
    assert not (tmp_path / "paiju-data").exists()
    assert "Traceback" not in server.log("web")
    server.assert_sound()


def test_a_restart_of_the_database_during_a_rebuild_is_no_damage(postgres, tmp_path):
    server = Deployment(tmp_path, DATABASE_URL=postgres.new_database())
    assert server.run("restore", RELEASES / "0.1.0" / BACKUP).returncode == 0
    # The connection ends as in a restart, just when the first stream's events are asked for.
    server.command = [sys.executable, "-c", _ENDING_THE_CONNECTION]

    done = server.run("rebuild")

    assert (done.returncode, "damaged" in done.stderr) == (1, False)
    assert "The database is not answering. Run the command again" in done.stderr

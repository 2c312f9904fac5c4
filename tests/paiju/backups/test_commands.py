"""`paiju backup` and `restore`, as real processes."""

import os
import subprocess
from importlib.metadata import version

import pytest

from tests.paiju.administering import call, sql
from tests.paiju.backups.files import contents_of
from tests.releases.make import BACKUP, RELEASES
from tests.services import Installation, wait_for

DEMO = RELEASES / version("paiju") / BACKUP


def succeeds(installation, *command):
    done = installation.run(*command)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def refusal(installation, *command):
    done = installation.run(*command)
    assert done.returncode == 1
    return done.stderr


@pytest.fixture(scope="module")
def demo_database(tmp_path_factory):
    installation = Installation(tmp_path_factory.mktemp("demo"))
    succeeds(installation, "restore", DEMO)
    return (installation.data / "paiju.sqlite3").read_bytes()


@pytest.fixture
def laptop(installation, demo_database):
    installation.data.mkdir()
    (installation.data / "paiju.sqlite3").write_bytes(demo_database)
    return installation


def test_from_sqlite_to_postgresql_and_back(laptop, postgres, tmp_path):
    server = Installation(tmp_path / "server", DATABASE_URL=postgres.new_database())
    server.folder.mkdir()
    there, back, again = (tmp_path / name for name in ("there", "back", "again"))
    succeeds(laptop, "backup", there)

    succeeds(server, "restore", there)
    succeeds(server, "backup", back)
    assert "--replace" in refusal(laptop, "restore", back)
    assert "is kept in" in succeeds(laptop, "restore", back, "--replace")

    succeeds(laptop, "backup", again)
    assert contents_of(there) == contents_of(back) == contents_of(again)
    assert "is sound" in succeeds(server, "verify")


def test_while_the_service_runs_and_backs_up_by_itself(laptop, tmp_path):
    with laptop.serve() as site:
        wait_for(lambda: list(laptop.data.glob("backups/*-daily.paiju-backup")), "the backup")
        succeeds(laptop, "backup", tmp_path)
        (file,) = tmp_path.glob("paiju-*.paiju-backup")
        before = call(site, "clubs/")
        call(site, "clubs/", {"name": "A later club"})

        succeeds(laptop, "restore", file, "--replace")

        assert call(site, "clubs/") == before
    assert os.name == "nt" or file.stat().st_mode & 0o077 == 0


def test_a_bad_file_is_refused_before_a_folder_is_even_made(installation, tmp_path):
    (tmp_path / "half").write_bytes(DEMO.read_bytes()[:50_000])

    assert "cut short" in refusal(installation, "restore", tmp_path / "half")
    assert "no file" in refusal(installation, "restore", tmp_path / "none")
    assert "can't be read" in refusal(installation, "restore", tmp_path)
    assert not installation.data.exists()


def test_a_backup_replaces_only_a_backup_and_only_when_asked(laptop, tmp_path):
    (tmp_path / "file").write_bytes(DEMO.read_bytes())

    assert "--replace" in refusal(laptop, "backup", tmp_path / "file")
    assert "is no backup" in refusal(laptop, "backup", laptop.data / "paiju.sqlite3", "--replace")
    assert "is not there" in refusal(laptop, "backup", tmp_path / "stick" / "file")
    succeeds(laptop, "backup", tmp_path / "file", "--replace")


def as_garbage(laptop):
    (laptop.data / "paiju.sqlite3").write_bytes(b"not a database" * 99)


def as_a_later_release(laptop):
    sql(laptop, "INSERT INTO django_migrations VALUES (NULL, 'clubs', '9999_later', '2099-01-01')")


@pytest.mark.parametrize(
    ("spoil", "cause"), [(as_garbage, "not a database"), (as_a_later_release, "newer Paiju")]
)
def test_a_database_that_cannot_be_opened_is_put_aside_whole(laptop, spoil, cause):
    spoil(laptop)
    spoiled = (laptop.data / "paiju.sqlite3").read_bytes()
    assert cause in refusal(laptop, "migrate")
    assert "--replace" in refusal(laptop, "restore", DEMO)

    succeeds(laptop, "restore", DEMO, "--replace")

    assert [file.read_bytes() for file in laptop.data.glob("backups/*/paiju.sqlite3")] == [spoiled]
    assert "is sound" in succeeds(laptop, "verify")


@pytest.mark.parametrize("command", [["verify"], ["rebuild"], ["backup", "file"]])
def test_a_terminal_gets_a_progress_bar(laptop, command):
    termios = pytest.importorskip("termios")
    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    arguments = [*laptop.command, *command, "--data", laptop.data]
    environment = {**laptop.environment, "TQDM_MININTERVAL": "0", "TQDM_MINITERS": "1"}

    with subprocess.Popen(arguments, env=environment, cwd=laptop.folder, stderr=terminal):
        os.close(terminal)
        drawn = b""
        while b"100% |" not in drawn:
            drawn += os.read(screen, 4096)

    os.close(screen)
    assert b"  0% |" in drawn

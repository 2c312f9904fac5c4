"""`paiju backup` and `restore`, as real processes."""

import os
import subprocess
import sys
from importlib.metadata import version

import pytest

from tests.paiju.administering import call, sql
from tests.paiju.backups.files import contents_of
from tests.releases.make import BACKUP, RELEASES
from tests.services import Installation, running, wait_for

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
def restored_database(tmp_path_factory):
    installation = Installation(tmp_path_factory.mktemp("demo"))
    succeeds(installation, "restore", DEMO)
    return installation.data / "paiju.sqlite3"


@pytest.fixture
def laptop(installation, restored_database):
    return installation.with_database(restored_database)


def test_a_new_installation_has_nothing_to_set_aside(restored_database):
    assert list(restored_database.parent.glob("backups/*")) == []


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


@pytest.mark.slow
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
    ("spoil", "cause"), [(as_garbage, "is damaged"), (as_a_later_release, "newer Paiju")]
)
@pytest.mark.slow
def test_a_database_that_cannot_be_opened_is_put_aside_whole(laptop, spoil, cause):
    spoil(laptop)
    spoiled = (laptop.data / "paiju.sqlite3").read_bytes()
    assert cause in refusal(laptop, "migrate")
    assert "--replace" in refusal(laptop, "restore", DEMO)

    succeeds(laptop, "restore", DEMO, "--replace")

    assert [file.read_bytes() for file in laptop.data.glob("backups/*/paiju.sqlite3")] == [spoiled]
    assert "is sound" in succeeds(laptop, "verify")


def as_empty(laptop):
    (laptop.data / "paiju.sqlite3").write_bytes(b"")


def with_a_page_of_zeros(laptop):
    ((page,),) = sql(laptop, "SELECT rootpage FROM sqlite_master WHERE name = 'clubs_profile'")
    with (laptop.data / "paiju.sqlite3").open("r+b") as file:
        file.seek(4096 * (page - 1))
        file.write(bytes(4096))


def keep_a_backup(laptop):
    """With a newer one beside it that is cut short."""
    (laptop.data / "backups").mkdir()
    good, bad = (
        laptop.data / f"backups/paiju-2020-01-0{n}-000000-daily.paiju-backup" for n in "12"
    )
    good.write_bytes(DEMO.read_bytes())
    bad.write_bytes(DEMO.read_bytes()[:-99])
    return good


@pytest.mark.parametrize(
    ("spoil", "command", "cause"),
    [
        (as_empty, "serve", "is empty"),
        (as_empty, "verify", "is empty"),
        (with_a_page_of_zeros, "serve", "is damaged"),
        (as_garbage, "recover", "is damaged"),
    ],
)
def test_a_damaged_database_stops_and_offers_the_newest_backup(laptop, spoil, command, cause):
    newest = keep_a_backup(laptop)
    spoil(laptop)
    spoiled = (laptop.data / "paiju.sqlite3").read_bytes()

    said = refusal(laptop, command, *(["--port", "0"] if command == "serve" else []))

    assert cause in said
    assert f"paiju restore {newest} --replace" in said
    assert (laptop.data / "paiju.sqlite3").read_bytes() == spoiled


@pytest.mark.slow
def test_on_a_terminal_serve_restores_it_for_a_yes(laptop):
    pytest.importorskip("termios")
    keep_a_backup(laptop)
    as_empty(laptop)
    keyboard, terminal = os.openpty()
    os.write(keyboard, "Ｙ\n".encode())
    command, log = (
        [*laptop.command, "serve", "--port=0", "--data", laptop.data],
        laptop.folder / "log",
    )

    with running(command, log, env=laptop.environment, cwd=laptop.folder, stdin=terminal):
        wait_for(lambda: "Ctrl+C" in log.read_text("utf-8"), "the server")

    os.close(keyboard)
    os.close(terminal)
    assert "Restored" in log.read_text("utf-8")
    assert sql(laptop, "SELECT username FROM clubs_account") == [("admin",)]


# As Windows does, it refuses to move a file that the process has open.
_LIKE_WINDOWS = """
import os, sys
def refuse(event, arguments):
    if event == "os.rename":
        held = {os.path.realpath(f"/proc/self/fd/{each}") for each in os.listdir("/proc/self/fd")}
        if held & {os.path.realpath(path) for path in arguments[:2]}:
            raise PermissionError(13, "The file is in use")
sys.addaudithook(refuse)
import paiju.__main__
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
@pytest.mark.parametrize("spoil", [as_garbage, with_a_page_of_zeros])
def test_a_damaged_database_is_closed_before_it_moves_and_revives_nothing(laptop, tmp_path, spoil):
    sql(laptop, "UPDATE clubs_profile SET public = 1")
    succeeds(laptop, "backup", tmp_path / "old")
    sql(laptop, "UPDATE clubs_profile SET public = 0")
    succeeds(laptop, "backup", tmp_path / "new")
    spoil(laptop)
    laptop.command = [sys.executable, "-c", _LIKE_WINDOWS]

    said = succeeds(laptop, "restore", tmp_path / "old", "--replace")

    assert "pages made private" in said
    assert "could not be read" in said
    assert sql(laptop, "SELECT DISTINCT public FROM clubs_profile") == [(0,)]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
@pytest.mark.parametrize(("mode", "afterwards"), [(0o755, 0o700), (0o1777, 0o1777)])
def test_a_data_folder_that_exists_becomes_its_owners_alone(migrated, mode, afterwards):
    """A folder for everybody, such as /tmp, stays open. The database in it does not."""
    database = migrated.data / "paiju.sqlite3"
    migrated.data.chmod(mode)
    database.chmod(0o644)

    said = succeeds(migrated, "verify")

    assert [path.stat().st_mode & 0o7777 for path in (migrated.data, database)] == [
        afterwards,
        0o600,
    ]
    assert said.startswith(f"Database: SQLite {database}\n")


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

"""What any release has stored opens in this one. Everybody in these files is invented."""

import hashlib
import json
from importlib.metadata import version
from uuid import UUID

import pytest

from tests.paiju.administering import sql
from tests.releases.make import BACKUP, EXPECTED, RELEASES, heads_in, results_at, unpack

FOLDERS = sorted(file.parent for file in RELEASES.glob(f"*/{EXPECTED}"))


def as_parameter(folder):
    is_earlier = folder.name != version("paiju")
    return pytest.param(folder, id=folder.name, marks=[pytest.mark.slow] * is_earlier)


@pytest.fixture(params=[*map(as_parameter, FOLDERS)])
def release(request):
    return request.param


def assert_holds(installation, release):
    verified = installation.run("verify")
    assert verified.returncode == 0, verified.stdout + verified.stderr
    with installation.serve() as site:
        found = {"results": results_at(site), "heads": heads_in(installation)}
    assert found == json.loads((release / EXPECTED).read_text("utf-8"))


def test_this_release_has_left_its_files():
    assert RELEASES / version("paiju") in FOLDERS


def test_its_database_opens(installation, release):
    unpack(release, installation)

    assert installation.run("migrate").returncode == 0

    assert_holds(installation, release)


def test_its_backup_opens(installation, release):
    done = installation.run("restore", release / BACKUP)

    assert done.returncode == 0, done.stderr
    assert_holds(installation, release)


def test_printed_codes_and_sent_invitations_still_work(installation):
    """The rows and addresses are written out as the first release made them."""
    unpack(RELEASES / "0.1.0", installation)
    ((club, tournament, match),) = sql(
        installation, "SELECT club, tournament, stream FROM gameplay_match WHERE round = 3 LIMIT 1"
    )
    table, volunteer, invitation = "a" * 32, "b" * 32, "c" * 32
    sql(
        installation,
        "INSERT INTO links_link (id, token, match, tournament, label, created, revoked) VALUES "
        f"('{1:032}', '{table}', '{match}', NULL, '', '2026-01-01', 0), "
        f"('{2:032}', '{volunteer}', NULL, '{tournament}', '小王', '2026-01-01', 0)",
        "INSERT INTO clubs_invitation "
        "(id, token_hash, role, makes_administrator, invited_by, expires, used, club_id) VALUES "
        f"('{3:032}', '{hashlib.sha256(invitation.encode()).hexdigest()}', 'referee', 0, "
        f"'system', '2999-01-01', 0, '{club}')",
    )

    with installation.serve() as site:
        assert "第 3 轮" in site.get(f"/t/{table}/")
        assert 'name="points"' in site.get(f"/v/{volunteer}/")
        assert "示例牌友会" in site.get(f"/join/{invitation}/")
        assert "示例公开赛" in site.get(f"/tournaments/{UUID(tournament)}/seat/")


def test_an_upgrade_is_backed_up_first_and_rebuilt_afterwards(installation):
    unpack(RELEASES / "0.1.0.dev0", installation)
    ((events,),) = sql(installation, "SELECT COUNT(*) FROM ledger_event")

    first, second = installation.run("migrate"), installation.run("migrate")

    (kept,) = (installation.data / "backups").iterdir()
    assert f"Backed up {events} events to {kept}" in first.stdout
    assert kept.name.endswith("-before-upgrade.paiju-backup")
    assert "Backed up" not in second.stdout
    assert sql(installation, "SELECT state FROM ledger_job WHERE kind = 'rebuild'") == [("queued",)]


def test_an_upgrade_stops_when_no_backup_can_be_written(installation):
    unpack(RELEASES / "0.1.0.dev0", installation)
    (installation.data / "backups").write_text("a file where the folder should be")
    applied = sql(installation, "SELECT * FROM django_migrations")

    done = installation.run("migrate")

    assert (done.returncode, "so the database was not upgraded" in done.stderr) == (1, True)
    assert sql(installation, "SELECT * FROM django_migrations") == applied

"""Keep this release's demo as a database and a backup, for every later release to open.

Run `python -m tests.releases.make` just before a release. Never change an earlier one's folder.
"""

import json
import lzma
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.paiju.administering import become_administrator, call, sql
from tests.services import Installation

RELEASES = Path(__file__).parent
DATABASE, BACKUP, EXPECTED = "paiju.sqlite3.xz", "demo.paiju-backup", "expected.json"


def results_at(site):
    """Each tournament's standings, through the API, which every release keeps."""
    return {
        tournament["id"]: [
            f"{row['rank']} {row['entry']['name']} {row['match_points']} {row['hand_points']}"
            for row in call(site, f"tournaments/{tournament['id']}/leaderboard/")
        ]
        for club in call(site, "clubs/")
        for tournament in call(site, f"clubs/{club['id']}/tournaments/")
    }


def heads_in(installation):
    return dict(sql(installation, "SELECT id, head FROM ledger_stream ORDER BY id"))


def keep(installation, folder):
    with installation.serve("--demo") as site:
        become_administrator(site)
        results = results_at(site)
    folder.mkdir(exist_ok=True)
    expected = {"results": results, "heads": heads_in(installation)}
    (folder / EXPECTED).write_text(
        json.dumps(expected, ensure_ascii=False, indent=1) + "\n", "utf-8"
    )
    sql(installation, "PRAGMA journal_mode=DELETE", "VACUUM")
    database = (installation.data / "paiju.sqlite3").read_bytes()
    (folder / DATABASE).write_bytes(lzma.compress(database))
    installation.run("backup", folder / BACKUP, "--replace").check_returncode()


def unpack(folder, installation):
    installation.data.mkdir()
    database = lzma.decompress((folder / DATABASE).read_bytes())
    (installation.data / "paiju.sqlite3").write_bytes(database)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        keep(Installation(Path(scratch)), RELEASES / version("paiju"))

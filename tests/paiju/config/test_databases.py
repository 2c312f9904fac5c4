import os
import subprocess
import sys

import pytest

from paiju.config.databases import journal_mode
from tests.services import ROOT, postgres_programs


def test_the_contract_holds_on_postgresql():
    postgres_programs()

    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "tests/ledger/test_contract.py"],
        env={**os.environ, "PAIJU_TEST_POSTGRES": "1"},
        cwd=ROOT,
        capture_output=True,
        encoding="utf-8",
    )

    assert done.returncode == 0, done.stdout
    assert "skipped" not in done.stdout


@pytest.mark.parametrize(
    ("version", "mode"),
    [
        ((3, 40, 1), "TRUNCATE"),
        ((3, 44, 6), "WAL"),
        ((3, 45, 0), "TRUNCATE"),
        ((3, 50, 7), "WAL"),
        ((3, 51, 2), "TRUNCATE"),
        ((3, 51, 3), "WAL"),
    ],
)
def test_wal_is_used_only_where_it_loses_no_commit(version, mode):
    assert journal_mode(version) == mode

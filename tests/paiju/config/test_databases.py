import pytest

from paiju.config.databases import journal_mode


@pytest.mark.parametrize(
    ("file", "mode"),
    [
        ("/home/li/paiju-data/paiju.sqlite3", "WAL"),
        (r"C:\Users\li\paiju-data\paiju.sqlite3", "WAL"),
        (r"\\office\li\paiju-data\paiju.sqlite3", "TRUNCATE"),
    ],
)
def test_wal_is_used_except_on_a_windows_share(file, mode):
    assert journal_mode(file) == mode

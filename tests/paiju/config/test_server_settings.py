import os

import pytest

from frame.refusals import Refused
from paiju.config import databases, server_settings

URL = "postgresql:///paiju"


@pytest.fixture
def environment(monkeypatch, tmp_path):
    file = tmp_path / "paiju.env"
    file.write_text(f"# A comment\nPAIJU_DATA={tmp_path}/server\nDATABASE_URL={URL}\nEMPTY=\n")
    monkeypatch.setattr(server_settings, "USUAL_FILE", str(file))
    monkeypatch.setattr(os, "environ", {})
    return os.environ


@pytest.mark.parametrize(("named", "url"), [(None, URL), ("server", URL), ("laptop", None)])
def test_the_file_counts_unless_another_data_folder_is_named(environment, tmp_path, named, url):
    if named:
        environment["PAIJU_DATA"] = str(tmp_path / named)

    server_settings.load()

    assert environment.get("DATABASE_URL") == url
    assert environment["PAIJU_DATA"] == str(tmp_path / (named or "server"))


def test_a_database_that_the_environment_names_is_left_alone(environment):
    environment["DATABASE_URL"] = "postgresql:///other"

    server_settings.load()

    assert (environment["DATABASE_URL"], environment.get("PAIJU_DATA")) == (
        "postgresql:///other",
        None,
    )


@pytest.mark.skipif(os.name == "nt", reason="Windows has no root")
def test_root_becomes_the_data_folders_owner(environment, tmp_path, monkeypatch):
    (tmp_path / "server").mkdir()
    if os.getuid() == 0:
        os.chown(tmp_path / "server", 4321, 4321)
    owner, calls = (tmp_path / "server").stat(), []
    monkeypatch.setattr(os, "getuid", lambda: 0)
    for name in ("setgroups", "setgid", "setuid"):
        monkeypatch.setattr(os, name, calls.append)

    server_settings.load()

    assert calls == [[], owner.st_gid, owner.st_uid]


def test_a_file_that_cannot_be_read_stops_the_command(environment, tmp_path):
    (tmp_path / "paiju.env").unlink()
    (tmp_path / "paiju.env").mkdir()

    with pytest.raises(Refused, match="can't be read"):
        server_settings.load()


@pytest.mark.parametrize(
    ("given", "sent"),
    [
        ("", "-c synchronous_commit=on"),
        ("-c%20search_path%3Da", "-c search_path=a -c synchronous_commit=on"),
        ("-c%20synchronous_commit%3Doff", "-c synchronous_commit=off -c synchronous_commit=on"),
        ("-c%20synchronous_commit%3Dremote_apply", "-c synchronous_commit=remote_apply"),
    ],
)
def test_no_url_weakens_a_commit(given, sent):
    assert databases.database(f"{URL}?options={given}", "")["OPTIONS"]["options"] == sent


def test_a_database_is_named_without_its_password():
    config = databases.database("postgresql://user:secret@database:5433/club", "")

    assert databases.describe(config) == "PostgreSQL club (database:5433)"

import re
import urllib.error

import pytest

from tests.paiju.administering import become_administrator, call, sql


def status_with(site, password):
    try:
        call(site, "me/", password=password)
    except urllib.error.HTTPError as error:
        return error.code
    return 200


@pytest.mark.slow
def test_an_administrator_who_is_locked_out_gets_a_new_password(installation):
    with installation.serve() as site:
        assert "no administrator yet" in installation.run("recover").stderr
        become_administrator(site)
        token = call(site, "tokens/", {"name": "board", "scope": "all"})["secret"]
        assert status_with(site, "a guess") == 403
        sql(installation, "UPDATE axes_accessattempt SET failures_since_start = 10")
        with pytest.raises(urllib.error.HTTPError, match="429"):
            call(site, "me/")

        done = installation.run("recover")

        assert "Username: admin" in done.stdout
        assert status_with(site, re.search(r"New password: (\S+)", done.stdout)[1]) == 200
        with pytest.raises(urllib.error.HTTPError, match="403"):
            call(site, "me/")
        with pytest.raises(urllib.error.HTTPError, match="403"):
            site.get("/api/v1/backups/", authorization=f"Bearer {token}")


def test_among_several_it_must_be_named(migrated):
    for number, name in enumerate(("Zhang", "李老师")):
        sql(
            migrated,
            "INSERT INTO clubs_account (id, username, password, is_administrator) "
            f"VALUES ('{number:032}', '{name}', 'lost', 1)",
        )

    assert "Zhang, 李老师" in migrated.run("recover").stderr
    assert "no account “Wang”" in migrated.run("recover", "Wang").stderr
    assert "Username: Zhang" in migrated.run("recover", "zhang").stdout
    assert sql(migrated, "SELECT username FROM clubs_account WHERE password = 'lost'") == [
        ("李老师",)
    ]

"""The real server, whose long work is done by child processes."""

import base64
import json
import urllib.error
import urllib.request
from pathlib import Path

import psutil
import pytest

from tests import services
from tests.paiju.administering import PASSWORD, become_administrator, call, finished
from tests.services import wait_for

ARCHIVE = Path(__file__).parents[1] / "tournaments/archive/version-1.paiju.zip"

pytestmark = pytest.mark.slow


def send(site, path, data=None, password=PASSWORD):
    credentials = base64.b64encode(f"admin:{password}".encode()).decode()
    headers = {"authorization": f"Basic {credentials}", "content-type": "application/zip"}
    return services.LOOPBACK.open(
        urllib.request.Request(f"{site.url}/api/v1/{path}", data, headers)
    )


def server_of(installation):
    (found,) = [e for e in psutil.Process().children() if str(installation.data) in e.cmdline()]
    return found


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("ending", ["terminate", "kill"])
def test_children_do_the_long_work_and_end_with_the_server(migrated, ending):
    with migrated.serve() as site:
        become_administrator(site)
        with pytest.raises(urllib.error.HTTPError, match="403"):
            send(site, "archives/", ARCHIVE.read_bytes(), password="a wrong one")
        with send(site, "archives/", ARCHIVE.read_bytes()) as answer:
            assert (answer.status, answer.headers["X-Robots-Tag"]) == (201, "noindex")
            tournament = json.load(answer)["id"]
        with send(site, f"tournaments/{tournament}/archive/") as answer:
            assert answer.read() == next(migrated.data.glob("kept/*/*/*")).read_bytes()
        assert finished(site, call(site, "jobs/", {"kind": "verify"}))["sound"]
        server = server_of(migrated)
        children = server.children(recursive=True)
        assert len({each.nice() for each in children}) == 2

        getattr(server, ending)()

        wait_for(lambda: all(map(is_gone, children)), "the children to end", seconds=20)

"""`paiju serve` as a real process: its folder, its port and its limits."""

import json
import re
import signal
import socket
import sys
from contextlib import closing
from urllib.parse import urlencode

import pytest

from frame.qr_codes import qr_code
from frame.refusals import Refused
from paiju.server import ports
from paiju.server.listening import listen
from tests.deploy.servers import Deployment, kill
from tests.factories import PASSWORD
from tests.paiju.administering import become_administrator, call, sql
from tests.paiju.server.clients import Clients, head, response_on
from tests.services import Installation, Site

# `paiju`, after lowering its soft limit on open files to that of macOS.
WITH_256_FILES = """
import resource, runpy
resource.setrlimit(resource.RLIMIT_NOFILE, (256, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
runpy.run_module("paiju", run_name="__main__")
"""
WITH_USUAL_PORT = """
import runpy, paiju.server.ports
paiju.server.ports.USUAL_PORT = {}
runpy.run_module("paiju", run_name="__main__")
"""
FORM = "application/x-www-form-urlencoded"


def port_of(listener):
    with listener:
        return listener.getsockname()[1]


@pytest.fixture
def taken(settings, tmp_path, monkeypatch):
    """Another program, on what Paiju takes for its usual port."""
    settings.DATA = tmp_path
    with socket.create_server(("127.0.0.1", 0)) as other:
        monkeypatch.setattr(ports, "USUAL_PORT", other.getsockname()[1])
        yield other


def test_a_taken_port_is_left_for_the_next_unless_it_was_asked_for(taken):
    port = port_of(ports.listen_on_laptop("127.0.0.1", None))

    assert ports.USUAL_PORT < port < ports.USUAL_PORT + 20
    assert f"uses port {port}" in ports.notice_about(port, None).say()
    with pytest.raises(Refused, match="choose another port"):
        ports.listen_on_laptop("127.0.0.1", ports.USUAL_PORT)


def test_the_port_in_a_qr_code_is_kept_or_the_start_stops(taken, settings):
    settings.LISTENS_ON_PORT = port = port_of(ports.listen_on_laptop("127.0.0.1", None))
    qr_code(f"http://192.0.2.10:{port}/t/secret/")
    taken.close()

    assert port_of(ports.listen_on_laptop("127.0.0.1", None)) == port
    assert ports.notice_about(port, None) is None
    with listen("127.0.0.1", port):
        with pytest.raises(Refused, match=f"port {port}, and the QR codes"):
            ports.listen_on_laptop("127.0.0.1", None)
        other = port_of(ports.listen_on_laptop("127.0.0.1", 0))
    assert "Print them again" in ports.notice_about(other, 0).say()


def test_a_code_that_no_phone_can_open_fixes_no_port(taken, settings):
    settings.LISTENS_ON_PORT = ports.USUAL_PORT
    qr_code(f"http://127.0.0.1:{ports.USUAL_PORT}/join/secret/")

    assert port_of(ports.listen_on_laptop("127.0.0.1", None)) != ports.USUAL_PORT


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="It uses POSIX signals")
def test_a_second_start_opens_the_first_and_migrates_nothing(tmp_path, migrated_database):
    opened = tmp_path / "opened"
    (tmp_path / "browser.py").write_text(
        f"import sys; open({str(opened)!r}, 'w').write(sys.argv[1])"
    )
    laptop = Deployment(tmp_path, BROWSER=f"{sys.executable} browser.py %s")
    laptop.with_database(migrated_database)
    url, applied = f"http://127.0.0.1:{laptop.port}/", "SELECT * FROM django_migrations"

    with laptop.web("serve") as first:
        # As if the second were a later release.
        sql(laptop, "CREATE TABLE kept AS SELECT * FROM django_migrations WHERE app = 'sessions'")
        sql(laptop, "DELETE FROM django_migrations WHERE app = 'sessions'")
        before = sql(laptop, applied)
        second = laptop.run("serve", "--port=0")
        assert sql(laptop, applied) == before
        sql(laptop, "INSERT INTO django_migrations SELECT * FROM kept", "DROP TABLE kept")
        kill(first)

    assert (second.returncode, f"already running at {url}" in second.stdout) == (0, True)
    assert opened.read_text() == url
    with laptop.web("serve") as after_a_crash, closing(laptop.connect()) as idle:
        idle.connect()
        after_a_crash.send_signal(signal.SIGINT)
        assert (after_a_crash.wait(20), "Traceback" in laptop.log("web")) == (0, False)


@pytest.mark.slow
def test_under_256_files_300_phones_with_six_connections_are_answered(tmp_path, migrated_database):
    resource = pytest.importorskip("resource")
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 4096), hard))
    laptop = Installation(tmp_path, [sys.executable, "-c", WITH_256_FILES])
    laptop.with_database(migrated_database)

    with laptop.serve() as site, closing(Clients(int(site.url.rpartition(":")[2]))) as phones:
        held = [phones.connect() for _ in range(300 * 6)]
        for connection in held:
            connection.sendall(head("/healthz"))
        answers = [response_on(connection).read() for connection in held]

    assert answers == [b"ok\n"] * 1800


@pytest.mark.slow
def test_a_chunked_request_to_the_api_is_read(migrated):
    body = json.dumps({"username": "admin", "password": PASSWORD}).encode()

    with migrated.serve() as site, closing(Clients(int(site.url.rpartition(":")[2]))) as phones:
        path, parts = f"/api/v1/invitations/{site.token}/accept/", iter([body[:9], body[9:]])
        answer = phones.ask(path, "POST", parts, content_type="application/json")

    assert answer.status < 300, answer.text
    assert sql(migrated, "SELECT username FROM clubs_account") == [("admin",)]


@pytest.mark.slow
def test_printed_score_sheets_fix_the_port_and_so_does_an_earlier_releases_poster(
    taken, tmp_path, demo_database
):
    command = [sys.executable, "-c", WITH_USUAL_PORT.format(ports.USUAL_PORT)]
    laptop = Installation(tmp_path, command, PAIJU_ALLOWED_HOSTS="hall.test")
    laptop.with_database(demo_database)

    with laptop.start("serve", "Ctrl+C") as log:
        site = Site(log.read_text("utf-8"))
        become_administrator(site)
        listed = call(site, f"clubs/{call(site, 'clubs/')[0]['id']}/tournaments/")
        (tournament,) = [each["id"] for each in listed if "Demo Open" in each["title"]]
        port = int(site.url.rpartition(":")[2])
        with closing(Clients(port)) as browser:
            form = {"username": "admin", "password": PASSWORD, "csrfmiddlewaretoken": "a" * 32}
            sent = {"cookie": f"csrftoken={'a' * 32}", "content_type": FORM}
            signed_in = browser.ask("/sign-in/", "POST", urlencode(form), **sent)
        session = re.search(r"sessionid=\w+", str(signed_in.headers))[0]
        sheets = f"/tournaments/{tournament}/print/rounds/3/score-sheets/"
        assert 'class="qr"' in site.get(sheets, cookie=session, host=f"hall.test:{port}")
    with listen("127.0.0.1", port):
        refused = laptop.run("serve")
    (laptop.data / "printed-port.txt").unlink()
    sql(laptop, "UPDATE tournaments_tournament SET poster_address = '192.0.2.10'")
    upgraded = laptop.run("serve")

    assert f"so Paiju uses port {port}" in site.banner
    assert (refused.returncode, f"port {port}, and the QR codes" in refused.stderr) == (1, True)
    assert f"port {ports.USUAL_PORT}, and the QR codes" in upgraded.stderr

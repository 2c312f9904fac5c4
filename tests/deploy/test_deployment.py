"""The files in deploy/: run where they can be, and otherwise checked by their own programs."""

import json
import os
import shutil
import signal
import ssl
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from http.client import HTTPSConnection
from itertools import islice

import psutil
import psycopg
import pytest
import yaml

from tests.deploy.seats import Seat
from tests.deploy.servers import BEHIND_A_PROXY, DEPLOY, Deployment
from tests.services import ROOT, Installation, free_port, missing, running, wait_for

CHECK = (ROOT / "manage.py", "check", "--deploy", "--fail-level=WARNING")
# For localhost Caddy signs its own certificate, and so asks no authority. It logs all that it can.
ON_LOOPBACK = """admin off
default_bind 127.0.0.1
skip_install_trust
auto_https disable_redirects
debug"""
GZIP = {"Accept-Encoding": "gzip"}


def program(name, package):
    return shutil.which(name) or missing(name, f"apt install {package}")


class Proxied(Deployment):
    """Reached through Caddy, by a client that checks the certificate."""

    def __init__(self, folder, url):
        super().__init__(folder, DATABASE_URL=url, **BEHIND_A_PROXY)
        self.tls_port, self.trusted = free_port(), None

    @contextmanager
    def proxy(self):
        config = self.folder / "Caddyfile"
        text = (DEPLOY / "Caddyfile").read_text("utf-8")
        config.write_text(text.replace("admin off", ON_LOOPBACK), "utf-8")
        homes = dict.fromkeys(["XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(self.folder))
        environment = self.environment | homes | {"PAIJU_SITE": f"localhost:{self.tls_port}"}
        command = [program("caddy", "caddy"), "run", "--config", config]
        with running(command, self.folder / "proxy.log", env=environment):
            wait_for(lambda: "certificate obtained" in self.log("proxy"), "the certificate")
            root = self.folder / "caddy/pki/authorities/local/root.crt"
            self.trusted = ssl.create_default_context(cafile=root)
            wait_for(self.answers, "the proxy")
            yield

    def answers(self):
        with suppress(OSError):
            return self.ask("/healthz")

    def connect(self):
        if self.trusted:
            return HTTPSConnection("localhost", self.tls_port, timeout=90, context=self.trusted)
        return super().connect()


def test_django_finds_nothing_amiss_in_a_servers_settings(tmp_path):
    done = Deployment(tmp_path, **BEHIND_A_PROXY).python(*CHECK)

    assert (done.returncode, "no issues (0 silenced)" in done.stdout) == (0, True), done.stderr


def test_a_server_makes_no_secret_of_its_own(tmp_path):
    done = Deployment(tmp_path, PAIJU_PROXIES="1").run("migrate")

    assert (done.returncode, "the same PAIJU_SECRET_KEY" in done.stderr) == (1, True)


def test_several_servers_migrate_one_database_at_once(tmp_path, postgres):
    url = postgres.new_database()
    deployment = Deployment(tmp_path, DATABASE_URL=url, **BEHIND_A_PROXY)

    with ThreadPoolExecutor(3) as pool:
        done = list(pool.map(deployment.run, ["migrate"] * 3))

    assert [each.returncode for each in done] == [0, 0, 0], [each.stderr for each in done]
    with psycopg.connect(url) as database:
        applied = database.execute("SELECT app, name FROM django_migrations").fetchall()
    assert len(applied) == len(set(applied)) > 0


def assert_streams_at_once(site, match):
    with closing(site.connect()) as browser:
        sent = {"Accept": "text/event-stream", "Authorization": site.authorization, **GZIP}
        browser.request("GET", f"/api/v1/{match}feed/", headers=sent)
        events = (line for line in browser.getresponse() if line.startswith(b"data: "))
        first = next(events)
        site.call(f"{match}moves/", {"event": {"type": "result", "deltas": [1, -1, 0, 0]}})
        assert any(event != first for event in islice(events, 2))


def assert_a_seat_hears_at_once(site):
    key, (club,) = "k" * 32, site.call("clubs/")
    room = site.call(f"clubs/{club['id']}/rooms/", {"game": "daer", "seats": 3})
    site.call(f"room-links/{room['token']}/", {"name": "来宾"}, authorization=f"Device {key}")
    site.call(f"rooms/{room['id']}/start/", {})
    seat = Seat(site, room["id"], key)
    with seat.listening() as hear:
        seat.send("greeting", {"greeting": "hello"})
        assert hear(lambda view: view["greetings"])


def test_behind_the_proxy_with_tls(tmp_path, postgres):
    site = Proxied(tmp_path, postgres.new_database())

    with site.web(processes=2) as web:
        assert site.ask("/sign-in/").headers["Location"].startswith("https://")
        with site.proxy():
            page = site.ask(f"/join/{site.invitation}/")
            with closing(site.connect()) as browser:
                browser.request("GET", "/static/frame/paiju.css", headers=GZIP)
                compressed = browser.getresponse()
            site.become_administrator()
            (match,) = site.open_tables(1)
            assert_streams_at_once(site, f"matches/{match}/")
            for claimed in ("192.0.2.1", "192.0.2.2"):
                site.api("invitations/guess/accept/", {}, x_forwarded_for=claimed)
            with psycopg.connect(site.environment["DATABASE_URL"]) as database:
                counted = "SELECT count(*) FROM ledger_usage GROUP BY ends"
                callers = database.execute(counted).fetchall()
            assert_a_seat_hears_at_once(site)
            web.terminate()
            web.wait()
            away = site.ask(f"/join/{site.invitation}/", referer=f"/join/{site.invitation}/")

    assert (page.status, "Secure" in page.headers["Set-Cookie"]) == (200, True)
    assert compressed.getheader("Content-Encoding") == "gzip"
    assert "max-age" in page.headers["Strict-Transport-Security"]
    assert (away.status, "What was saved is safe" in away.text) == (503, True)
    # One caller in each period, whoever it claimed to be.
    assert set(callers) == {(1,)}
    lines = [json.loads(line) for line in site.log("web").splitlines()]
    (line,) = (line for line in lines if line.get("request") == page.headers["X-Request-Id"])
    assert (line["route"], line["status"]) == ("/join/<slug:token>/", 200)
    assert '"request":{' in site.log("proxy")
    for secret in (site.invitation, site.authorization.split()[1]):
        assert secret not in site.log("web") + site.log("proxy")


def test_compose_reads_its_file_and_opens_only_the_proxy():
    command = [program("docker-compose", "docker-compose"), "-f", DEPLOY / "compose.yaml", "config"]
    filled = dict.fromkeys(["PAIJU_SITE", "PAIJU_SECRET_KEY", "POSTGRES_PASSWORD"], "x")

    def config(values):
        return subprocess.run(command, env=os.environ | values, capture_output=True, text=True)

    done = config(filled)

    assert done.returncode == 0, done.stderr
    services = yaml.safe_load(done.stdout)["services"]
    assert [name for name, service in services.items() if "ports" in service] == ["proxy"]
    assert "udp" in str(services["proxy"]["ports"])
    assert yaml.safe_load(done.stdout)["networks"]["default"]["enable_ipv6"]
    assert "Set it in .env" in config(filled | {"PAIJU_SECRET_KEY": ""}).stderr


def test_systemd_reads_its_units(tmp_path):
    units = [tmp_path / unit.name for unit in (DEPLOY / "systemd").glob("*.service")]
    for unit in units:
        text = (DEPLOY / "systemd" / unit.name).read_text()
        # It checks that each program is there.
        unit.write_text(text.replace("/opt/paiju/venv", sys.prefix))

    command = [program("systemd-analyze", "systemd"), "verify", *units]
    done = subprocess.run(command, capture_output=True, text=True)

    assert (len(units), done.returncode, "paiju" in done.stderr) == (2, 0, False), done.stderr


def test_a_web_process_that_dies_is_replaced_and_none_outlives_the_first(tmp_path, postgres):
    site = Deployment(tmp_path, DATABASE_URL=postgres.new_database(), **BEHIND_A_PROXY)

    def answering():
        request = site.ask("/healthz").headers["X-Request-Id"]
        return next(json.loads(line) for line in site.log("web").splitlines() if request in line)

    with site.web() as first:
        killed = answering()["process"]
        os.kill(killed, signal.SIGKILL)
        replacement = psutil.Process(answering()["process"])
        beside = site.run("serve", "--port=0")
        first.kill()
        wait_for(lambda: has_ended(replacement), "the web process to end", 30)

    assert replacement.pid != killed
    assert (beside.returncode, "already running" in beside.stderr) == (1, True)


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@pytest.mark.parametrize("setting", [{"PAIJU_BIND": "localhost"}, {"WEB_CONCURRENCY": "0"}])
def test_a_bad_setting_for_the_web_processes_is_named(tmp_path, setting):
    done = Installation(tmp_path, **setting).run("web")

    assert (done.returncode, f"{next(iter(setting))} must be" in done.stderr) == (1, True)

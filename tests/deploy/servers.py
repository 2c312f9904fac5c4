"""Paiju's processes as a test starts, uses and kills them."""

import base64
import json
import os
import re
import signal
import subprocess
import sys
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from typing import NamedTuple

from tests.factories import PASSWORD
from tests.services import ROOT, Installation, free_port, running, wait_for
from tests.web import keyed

DEPLOY = ROOT / "deploy"
BEHIND_A_PROXY = {
    "PAIJU_PROXIES": "1",
    "PAIJU_SECRET_KEY": "an invented key, which is long enough for a server: 0123456789",
}


class Answer(NamedTuple):
    status: int
    text: str
    headers: object

    @property
    def json(self):
        return json.loads(self.text)


class Deployment(Installation):
    def __init__(self, folder, **environment):
        self.port, self.authorization, self.banner = free_port(), "", ""
        own = {"PAIJU_DATA": str(folder / "data"), "PAIJU_BIND": f"127.0.0.1:{self.port}"}
        super().__init__(folder, **own, **environment)

    @contextmanager
    def process(self, name, *module_and_arguments):
        """In a process group of its own, so that `kill` takes its children too."""
        command, log = [sys.executable, "-m", *module_and_arguments], self.folder / f"{name}.log"
        more = {"env": self.environment, "cwd": self.folder, "start_new_session": True}
        with running(command, log, **more) as process:
            try:
                yield process
            finally:
                kill(process)

    @contextmanager
    def web(self, command="web", processes=1):
        self.environment["WEB_CONCURRENCY"] = str(processes)
        if command == "web" and not self.banner:
            self.migrate()
        arguments = [f"--port={self.port}"] if command == "serve" else []
        with self.process("web", "paiju", command, *arguments) as process:
            wait_for(lambda: process.poll() is not None or self.is_healthy(), "the server")
            assert process.poll() is None, self.log("web")
            self.banner = self.banner or self.log("web")
            yield process

    @contextmanager
    def worker(self):
        with self.process("worker", "paiju", "worker") as process:
            wait_for(lambda: "ready." in self.log("worker"), "the worker")
            yield process

    def log(self, name):
        return (self.folder / f"{name}.log").read_text("utf-8")

    def python(self, *arguments):
        command = [sys.executable, *arguments]
        more = {"capture_output": True, "encoding": "utf-8", "timeout": 180}
        return subprocess.run(command, env=self.environment, cwd=self.folder, **more)

    def migrate(self):
        done = self.run("migrate")
        assert done.returncode == 0, done.stderr
        self.banner = done.stdout

    @property
    def invitation(self):
        return re.search(r"/join/(\w+)/", self.banner)[1]

    def connect(self):
        return HTTPConnection("127.0.0.1", self.port, timeout=90)

    def ask(self, path, body=None, method=None, **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        with closing(self.connect()) as connection:
            connection.request(method or ("GET" if body is None else "POST"), path, body, headers)
            response = connection.getresponse()
            return Answer(response.status, response.read().decode(), response.headers)

    def api(self, path, body=None, **headers):
        usual = {"authorization": self.authorization, "accept_language": "en"} | keyed()
        data = None if body is None else json.dumps(body).encode()
        return self.ask(f"/api/v1/{path}", data, content_type="application/json", **usual | headers)

    def call(self, path, body=None, **headers):
        answer = self.api(path, body, **headers)
        assert answer.status < 300, answer.text
        return answer.json

    def is_healthy(self):
        with suppress(OSError):
            return self.ask("/healthz").status == 200

    def become_administrator(self):
        account = {"username": "admin", "password": PASSWORD}
        self.call(f"invitations/{self.invitation}/accept/", account)
        basic = "Basic " + base64.b64encode(f"admin:{PASSWORD}".encode()).decode()
        token = self.call("tokens/", {"name": "tests", "scope": "all"}, authorization=basic)
        self.authorization = f"Bearer {token['secret']}"

    def open_tables(self, count):
        club = f"clubs/{self.call('clubs/', {'name': '牌友会'})['id']}/"
        names = [f"选手{number}" for number in range(4 * count)]
        people = self.call(f"{club}members/", {"names": names})["people"]
        made = self.call(f"{club}tournaments/", {"title": "Open", "game": "daer"})
        tournament = f"tournaments/{made['id']}/"
        self.call(f"{tournament}entries/", {"people": people})
        draft = self.call(f"{tournament}draft/", {"number": 1, "seed": "s"})
        published = self.call(f"{tournament}rounds/", {"number": 1, "version": draft["version"]})
        return published["matches"]

    def assert_sound(self):
        done = self.run("verify")
        assert (done.returncode, "rebuild" in done.stdout) == (0, False), done.stdout + done.stderr


def kill(process):
    if process.returncode is None:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()

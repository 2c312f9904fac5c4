"""Real servers for the tests, each on a loopback port of its own and gone afterwards."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import pytest

from paiju.config.paths import DATABASE_FILE
from tools import postgresql

ROOT = Path(__file__).resolve().parent.parent
LOOPBACK = urllib.request.build_opener(urllib.request.ProxyHandler({}))

_FILL = """
import django.core.management, django.db.transaction, json, {module}
django.core.management.call_command("migrate", verbosity=0)
with django.db.transaction.atomic():
    print(json.dumps({module}.{name}()))
"""

free_port = postgresql.free_port


def missing(program, advice):
    if os.environ.get("CI"):
        pytest.fail(f"CI skips nothing, and {program} is missing: {advice}")
    pytest.skip(f"{program} was not found: {advice}")


def wait_for(condition, what, seconds=90):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.1)
    return value


@contextmanager
def running(command, log, **more):
    with log.open("wb") as output:
        process = subprocess.Popen(command, stdout=output, stderr=subprocess.STDOUT, **more)
    try:
        yield process
    finally:
        process.terminate()
        try:
            process.wait(20)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


def postgres_programs():
    advice = "install it (apt install postgresql, brew install postgresql)"
    return postgresql.find_programs() or missing("PostgreSQL", advice)


def postgres_server():
    return postgresql.throwaway_server(postgres_programs())


def redis_program():
    return shutil.which("redis-server") or missing("Redis", "apt install redis-server")


@contextmanager
def redis_server(folder, port):
    log = folder / "redis.log"
    command = [redis_program(), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with running(command, log, cwd=folder):
        wait_for(lambda: "Ready to accept" in log.read_text(), "Redis")
        yield


class Installation:
    """A data folder, used through the real `paiju` command."""

    def __init__(self, folder, command=(sys.executable, "-m", "paiju"), **environment):
        self.folder = folder
        self.data = folder / "data"
        self.command = list(command)
        ours = ("PAIJU_", "DJANGO_", "DATABASE_URL", "CELERY_")
        self.environment = {
            **{key: value for key, value in os.environ.items() if not key.startswith(ours)},
            "PYTHONPATH": str(ROOT),
            "PAIJU_LANG": "en",
            **environment,
        }

    def with_database(self, file):
        """Begin with a copy of this SQLite database."""
        self.data.mkdir(parents=True)
        shutil.copy(file, self.data / DATABASE_FILE)
        return self

    def manage(self, *arguments):
        """Run one of Django's own commands on this installation, and give what it prints."""
        own = {"PAIJU_DATA": str(self.data), "DJANGO_SETTINGS_MODULE": "paiju.settings"}
        command = [sys.executable, "-m", "django", *arguments, "--verbosity=0"]
        return subprocess.check_output(command, env=self.environment | own, cwd=self.folder)

    def fill(self, function):
        """Migrate, then call the function on this database, and give what it returns."""
        script = _FILL.format(module=function.__module__, name=function.__name__)
        return json.loads(self.manage("shell", "--no-imports", "--command", script))

    def run(self, name, *arguments):
        return subprocess.run(
            [*self.command, name, "--data", self.data, *arguments],
            env=self.environment,
            cwd=self.folder,
            capture_output=True,
            encoding="utf-8",
            timeout=180,
        )

    @contextmanager
    def start(self, name, ready, *arguments):
        log = self.folder / f"{name}.log"
        command = [*self.command, name, "--data", self.data, *arguments]
        with running(command, log, env=self.environment, cwd=self.folder) as process:
            wait_for(lambda: ready in log.read_text("utf-8") or process.poll() is not None, name)
            assert process.poll() is None, log.read_text("utf-8")
            yield log
        assert "Traceback" not in log.read_text("utf-8"), log.read_text("utf-8")

    @contextmanager
    def serve(self, *arguments):
        with self.start("serve", "Ctrl+C", "--port", "0", *arguments) as log:
            yield Site(log.read_text("utf-8"))


class Site:
    def __init__(self, banner):
        self.banner = banner
        self.url = re.search(r"http://[^/]+", banner)[0]
        link = re.search(r"http://\S+/join/(\w+)/", banner)
        self.link, self.token = (link[0], link[1]) if link else (None, None)

    def get(self, path, **headers):
        with LOOPBACK.open(urllib.request.Request(self.url + path, headers=headers)) as response:
            return response.read().decode()

"""The Windows kit under Wine, for a user whose name and folders have Chinese and spaces."""

import json
import shutil
import socket
import sys
import zipfile
from contextlib import ExitStack
from urllib.parse import urlsplit
from urllib.request import Request

import pytest
from openpyxl import Workbook

from tests.paiju.administering import become_administrator, call, finished
from tests.services import LOOPBACK
from tests.tools.wine import Laptop

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It runs Wine.")

START, RECOVER = "Start Paiju 启动.bat", "Lost password 忘记密码.bat"
NAMES = ["赵甲", "钱乙", "孙丙", "李丁", "周戊", "吴己", "郑庚", "王辛"]


@pytest.fixture
def laptop(tmp_path):
    laptop = Laptop(tmp_path)
    yield laptop
    laptop.switch_off()


def unzipped(kit, laptop):
    folder = laptop.home / "比赛 用品 (1)"
    with zipfile.ZipFile(f"{kit}.zip") as archive:
        archive.extractall(folder)
    return folder / kit.name


def import_members(site, club):
    """In a child process."""
    call(site, f"clubs/{club}/members/import/", {"text": "\n".join(["姓名", *NAMES])})
    return [member["person"] for member in call(site, f"clubs/{club}/members/")]


def next_version(feed):
    line = next(line for line in feed if line.startswith(b"data:"))
    return json.loads(line.removeprefix(b"data:"))["version"]


def assert_holds_connections(site, count):
    with ExitStack() as stack:
        address = ("127.0.0.1", urlsplit(site.url).port)
        phones = [stack.enter_context(socket.create_connection(address, 60)) for _ in range(count)]
        for phone in phones:
            phone.sendall(b"GET /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
            assert phone.recv(12) == b"HTTP/1.1 200"


def play_a_round(site):
    club = call(site, "clubs/", {"name": "虚构牌友会"})["id"]
    plan = {"title": "虚构公开赛", "game": "daer", "hands": 1, "public": True}
    base = f"tournaments/{call(site, f'clubs/{club}/tournaments/', plan)['id']}/"
    call(site, f"{base}entries/", {"people": import_members(site, club)})
    draft = call(site, f"{base}draft/", {"number": 1, "seed": "s"})
    matches = call(site, f"{base}rounds/", {"number": 1, "version": draft["version"]})["matches"]
    stream = Request(f"{site.url}/api/v1/{base}feed/", headers={"accept": "text/event-stream"})
    with LOOPBACK.open(stream, timeout=60) as feed:
        before = next_version(feed)
        call(site, f"{base}rounds/1/clock/", {"running": True, "minutes": 50})
        assert any(next_version(feed) != before for _ in range(3))
    for points, match in enumerate(matches, 1):
        event = {"type": "result", "deltas": [3 * points, -points, -points, -points]}
        seq = call(site, f"matches/{match}/")["seq"]
        call(site, f"matches/{match}/moves/", {"event": event, "expected": seq})
        call(site, f"matches/{match}/confirm/", {})
    # A finished round's clock stops.
    draft = call(site, f"{base}draft/", {"number": 2, "seed": "s"})
    call(site, f"{base}rounds/", {"number": 2, "version": draft["version"]})
    call(site, f"{base}rounds/2/clock/", {"running": True, "minutes": 50})
    return base


def test_a_day_from_unzipping_to_stopping(kit_for, laptop):
    kit = unzipped(kit_for("windows"), laptop)

    with laptop.serving(kit / START, "--port", "0") as site:
        become_administrator(site)
        base = play_a_round(site)
        standings = call(site, f"{base}leaderboard/")
        assert [row["hand_points"] for row in standings[:2]] == ["6", "3"]
        assert NAMES[0] in site.get(f"/{base}leaderboard/")

        assert_holds_connections(site, 700)
        second = laptop.double_click(kit / START, "--host", "127.0.0.1", "--port", "0")
        assert ("already running" in second, site.url in second) == (True, True), second

        assert finished(site, call(site, "backups/", {}))["state"] == "done"
        backup = next(each for each in call(site, "backups/") if each["occasion"] == "asked")
        call(site, "clubs/", {"name": "备份之后"})
        call(site, f"backups/{backup['name']}/restore/", {"replace": True})
        assert [club["name"] for club in call(site, "clubs/")] == ["虚构牌友会"]

    laptop.switch_off()
    with laptop.serving(kit / START, "--port", "0") as site:
        assert "Installing" not in site.banner
        assert call(site, f"{base}leaderboard/") == standings
        assert 30 * 60 < call(site, f"{base}rounds/2/clock/")["seconds_left"] < 50 * 60

    book = Workbook()
    for name in ("姓名", *NAMES):
        book.active.append([name])
    program = next((laptop.home / "paiju-program").glob("0.*"))
    book.save(program / "名单.xlsx")
    python = next((laptop.home / "paiju-program").glob("python-*/python.exe"))
    # As the kit's own start does, so that the reader's process finds its libraries.
    laptop.environment["PYTHONPATH"] = "."
    read = laptop.run(python, "-m", "paiju", "roster", "--json", "名单.xlsx", cwd=program)
    del laptop.environment["PYTHONPATH"]
    assert all(name in read for name in NAMES), read

    assert "admin" in laptop.double_click(kit / RECOVER, typed=b"\r\n").split()
    assert (laptop.home / "paiju-data" / "paiju.sqlite3").is_file()


def test_its_python_and_a_script_that_was_not_unzipped(kit_for, laptop):
    python = kit_for("windows") / "python"
    licences = {each.name for each in (python / "licences").iterdir()}
    boot = "from frame import uptime; print('boot', uptime.boot_id())"
    source = kit_for("windows").parent.parent

    def run(code):
        return laptop.run(python / "python.exe", "-B", "-c", code, cwd=source).splitlines()[-1]

    assert licences >= {"python", "openssl", "vc14_runtime", "CONTENTS.txt"}
    assert "libsqlite" in (python / "licences" / "CONTENTS.txt").read_text("utf-8")
    assert run("import sqlite3; print(sqlite3.sqlite_version_info >= (3, 51, 3))") == "True"
    first = run(boot)
    assert (first[:4], run(boot)) == ("boot", first)
    laptop.switch_off()
    assert first != run(boot)

    shutil.copy(python.parent / START, laptop.home)
    assert "Extract the whole kit first" in laptop.double_click(laptop.home / START)

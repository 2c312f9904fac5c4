"""The kits, built for this Python from the wheels that `make test` has downloaded."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename

from tests.paiju.administering import become_administrator
from tests.services import Site, running, wait_for
from tests.tools.building import PYTHON, build
from tools.kit import wheels, windows_python
from tools.kit.targets import SYSTEMS, targets_of

VERSIONS = dict.fromkeys(SYSTEMS, PYTHON) | {"windows": windows_python.VERSION}
TARGETS = [target for system in SYSTEMS for target in targets_of(system, [VERSIONS[system]])]


@pytest.fixture
def kits(kit_for):
    return {system: kit_for(system) for system in SYSTEMS}


def libraries_in(kit):
    return {wheel.name.partition("-")[0].lower() for wheel in (kit / "wheels").iterdir()}


@pytest.mark.parametrize("target", TARGETS, ids="-".join)
def test_pip_finds_a_wheel_for_all_that_the_target_needs(kits, target, tmp_path):
    folder = kits[target.system] / "wheels"
    # pip would read these markers as this computer's, so they are read for it.
    stated = {wheel: wheels.requirements_of(wheel) for wheel in folder.iterdir()}

    def extras_of(wheel):
        name = parse_wheel_filename(wheel.name)[0]
        asked = (n for each in stated.values() for n in each if canonicalize_name(n.name) == name)
        return {"", *(extra for need in asked if applies(need, [""]) for extra in need.extras)}

    def applies(need, extras):
        settings = ({**target.markers(), "extra": extra} for extra in extras)
        return not need.marker or any(map(need.marker.evaluate, settings))

    needs = {
        f"{need.name}{need.specifier}"
        for wheel, own in stated.items()
        for extras in [extras_of(wheel)]
        for need in own
        if applies(need, extras)
    }
    command = [sys.executable, "-m", "pip", "download", "--no-index", "--no-deps"]
    command += ["--only-binary=:all:", f"--python-version={target.python}"]
    command += [f"--platform={platform}" for platform in target.platforms()]
    plain = {name: value for name, value in os.environ.items() if not name.startswith("PIP_")}

    done = subprocess.run(
        [*command, "--find-links", folder, "--dest", tmp_path, "paiju", *needs],
        env={**plain, "PIP_CONFIG_FILE": os.devnull},
        capture_output=True,
    )

    assert done.returncode == 0, done.stderr


def test_each_kit_is_for_its_own_system(kits):
    assert libraries_in(kits["windows"]) >= {"tzdata", "colorama", "pip"}
    assert "colorama" not in libraries_in(kits["linux"])
    for system, machines in {"windows": ["win_amd64"], "macos": ["arm64", "x86_64"]}.items():
        found = sorted(wheel.stem for wheel in kits[system].glob("wheels/msgspec-*"))
        assert sorted(m for m in machines for name in found if name.endswith(m)) == machines


def test_the_windows_scripts_are_ascii_until_they_choose_utf_8(kits):
    scripts = [script.read_bytes() for script in kits["windows"].glob("*.bat")]

    assert len(scripts) == 2
    for script in scripts:
        assert script.partition(b"\nchcp 65001")[0].isascii()
        assert script.count(b"\n") == script.count(b"\r\n")


def test_a_wheel_that_only_windows_needs_is_missed(kits, tmp_path):
    folder = shutil.copytree(kits["windows"] / "wheels", tmp_path / "wheels")
    next(folder.glob("colorama-*")).unlink()

    _, lacking = wheels.resolve([Requirement("paiju")], TARGETS[0], folder)

    assert [Requirement(need).name for need in lacking] == ["colorama"]


def test_no_kit_is_built_with_wheels_lacking(source, tmp_path):
    done = build("linux", "--wheels", tmp_path, "--into", tmp_path / "kits", source=source)

    assert (done.returncode, "lacks" in done.stderr, "celery" in done.stderr) == (1, True, True)
    assert not (tmp_path / "kits").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="It runs the Linux kit.")
def test_the_linux_kit_installs_with_no_index_starts_and_recovers(kits, tmp_path):
    start, recover = (next(kits["linux"].glob(f"{name} *.sh")) for name in ("Start", "Lost"))
    programs, log, opened = tmp_path / "bin", tmp_path / "log", tmp_path / "opened"
    programs.mkdir()
    (programs / "python3").symlink_to(Path(sys.executable).resolve())
    (programs / "dirname").symlink_to(shutil.which("dirname"))
    (programs / "browser").write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
    (programs / "browser").chmod(0o755)
    laptop = {"HOME": tmp_path, "PATH": programs, "BROWSER": "browser", "LANG": "zh_CN.UTF-8"}

    with running([start, "--host", "127.0.0.1", "--port", "0"], log, env=laptop) as process:
        wait_for(lambda: "Ctrl+C" in log.read_text("utf-8") or process.poll(), "the kit", 300)
        assert process.poll() is None, log.read_text("utf-8")
        site = Site(log.read_text("utf-8"))
        assert wait_for(lambda: opened.exists() and opened.read_text().strip(), "it") == site.link
        assert "创建管理员" in site.get(f"/join/{site.token}/")
        become_administrator(site)
    recovered = subprocess.run([recover], env=laptop, input=b"\n", capture_output=True)

    assert "admin\n" in recovered.stdout.decode()
    assert "Installing" not in recovered.stdout.decode()
    assert (tmp_path / "paiju-data" / "paiju.sqlite3").is_file()


@pytest.mark.skipif(os.name == "nt", reason="It runs a shell script.")
def test_without_python_the_script_says_which_to_get(kits, tmp_path):
    (tmp_path / "dirname").symlink_to(shutil.which("dirname"))

    done = subprocess.run(
        [next(kits["macos"].glob("Start *.command"))], env={"PATH": tmp_path}, capture_output=True
    )

    assert (done.returncode, f"Python: {PYTHON}." in done.stdout.decode()) == (1, True)


@pytest.mark.skipif(sys.platform != "linux", reason="It runs the Linux kit.")
def test_a_python_newer_than_the_kit_knows_will_do_if_the_wheels_fit(kits, tmp_path):
    kit = shutil.copytree(kits["linux"], tmp_path / "kit")
    script = next(kit.glob("Lost *.sh"))
    for file in (script, kit / "launch.py"):
        file.write_text(file.read_text("utf-8").replace(PYTHON, "3.10"), "utf-8")
    (tmp_path / "python3").symlink_to(Path(sys.executable).resolve())
    (tmp_path / "dirname").symlink_to(shutil.which("dirname"))

    def run():
        laptop = {"HOME": tmp_path, "PATH": tmp_path}
        return subprocess.run([script], env=laptop, input="", capture_output=True, encoding="utf-8")

    assert "Press Enter to give the administrator" in run().stdout
    for wheel in kit.glob("wheels/msgspec-*"):
        wheel.rename(wheel.with_name(wheel.name.replace(f"cp{PYTHON.replace('.', '')}", "cp310")))
    assert f"does not fit Python {PYTHON}. Install one of these: 3.10." in run().stderr


def test_building_the_windows_kit_says_how_to_get_micromamba(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))

    with pytest.raises(wheels.Incomplete, match="brew install micromamba"):
        windows_python.gather(tmp_path, offline=False)


def test_each_read_me_is_for_its_own_system(kits):
    windows, macos = ((kits[s] / "README.txt").read_text("utf-8") for s in ("windows", "macos"))

    assert ("python.org" in windows, "python.org" in macos) == (False, True)
    assert ("Extract All" in windows, "Extract All" in macos) == (True, False)
    assert "@" not in windows + macos

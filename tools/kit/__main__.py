"""Build kits: folders that install and start Paiju on a laptop without internet."""

import argparse
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

from packaging.requirements import Requirement

from paiju.config.paths import ROOT
from tools.kit import wheels, windows_python
from tools.kit.targets import PYTHONS, SYSTEMS, targets_of

WHEEL_FOLDER = ROOT / "build" / "wheels"

_FILES = Path(__file__).parent / "files"
_PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
_SCRIPTS = {"start": "Start Paiju 启动", "recover": "Lost password 忘记密码"}
_ENDINGS = {"windows": ".bat", "macos": ".command", "linux": ".sh"}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.kit", description=__doc__)
    add = parser.add_argument
    add("system", choices=[*SYSTEMS, "all"])
    versions = f"for macOS and Linux (default: {' '.join(PYTHONS)})"
    add("--python", nargs="+", type=_version, default=list(PYTHONS), help=versions)
    add("--into", type=Path, default=ROOT / "dist", help="where the kits go (default: dist)")
    add("--wheels", type=Path, default=WHEEL_FOLDER, help="where downloads are kept")
    add("--offline", action="store_true", help="use only what is already downloaded")
    add("--download-only", action="store_true", help="build no kit")
    given = parser.parse_args()
    for system in SYSTEMS if given.system == "all" else [given.system]:
        pythons, own_python = sorted(set(given.python)), None
        try:
            if system == "windows":
                pythons = [windows_python.VERSION]
                own_python = windows_python.gather(given.wheels, given.offline)
            libraries = _libraries(system, pythons, given.wheels, given.offline)
        except wheels.Incomplete as error:
            sys.exit(f"No {system} kit was built: {error}.")
        if not given.download_only:
            print(_build(system, pythons, libraries, own_python, given.into))


def _version(text: str) -> str:
    if not re.fullmatch(r"3\.\d\d", text) or text < PYTHONS[0]:
        raise argparse.ArgumentTypeError(f"write a version such as {PYTHONS[0]}, or a later one")
    return text


def _libraries(system: str, pythons: list[str], folder: Path, offline: bool) -> set[Path]:
    # The kit brings its own pip, since Debian's Python has none.
    needs = [*map(Requirement, [*_PROJECT["dependencies"], "pip"])]
    return {
        wheel
        for target in targets_of(system, pythons)
        for wheel in wheels.gather(needs, target, folder, offline)
    }


def _build(
    system: str, pythons: list[str], libraries: set[Path], own_python: Path | None, into: Path
) -> Path:
    kit = into / f"paiju-{_PROJECT['version']}-{system}"
    into.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=into) as scratch:
        draft = Path(scratch, "kit")
        (draft / "wheels").mkdir(parents=True)
        for wheel in libraries:
            shutil.copy(wheel, draft / "wheels")
        if own_python:
            shutil.copytree(own_python, draft / "python")
        build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d"]
        subprocess.run([*build, (draft / "wheels").resolve()], cwd=ROOT, check=True)
        _write_scripts(system, pythons, draft)
        shutil.rmtree(kit, ignore_errors=True)
        draft.rename(kit)
    if own_python:
        shutil.make_archive(str(kit), "zip", into, kit.name)
    return kit


def _write_scripts(system: str, pythons: list[str], kit: Path) -> None:
    def write(name: str, source: str, action: str = "", encoding: str = "utf-8") -> Path:
        text = (_FILES / source).read_text("utf-8").replace("@ACTION@", action)
        text = text.replace("@PYTHONS@", " ".join(reversed(pythons)))
        text = text.replace("@ENDING@", _ENDINGS[system])
        # A line that begins with @windows@ is for that kit alone, and @others@ for the rest.
        own, foreign = ("windows", "others") if system == "windows" else ("others", "windows")
        text = re.sub(f"(?m)^@{foreign}@.*\n|^@{own}@", "", text)
        (kit / name).write_text(text, encoding, newline="\r\n" if system == "windows" else "\n")
        return kit / name

    write("launch.py", "launch.py")
    # With the mark, an old Notepad knows that it is UTF-8.
    write("README.txt", "README.txt", encoding="utf-8-sig")
    for action, name in _SCRIPTS.items():
        source = "script.bat" if system == "windows" else "script.sh"
        write(name + _ENDINGS[system], source, action).chmod(0o755)


if __name__ == "__main__":
    main()

"""Finding every wheel that one target needs.

pip's --platform picks another system's wheels, but evaluates markers for the system that it runs
on, and so misses what only Windows needs. So the requirements are followed here, and pip only
downloads.
"""

import subprocess
import sys
from collections.abc import Iterable
from email import message_from_bytes
from pathlib import Path
from zipfile import ZipFile

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name, parse_wheel_filename

from paiju.config.paths import ROOT
from tools.kit.targets import Target


class Incomplete(Exception):
    pass


def gather(needs: list[Requirement], target: Target, folder: Path, offline: bool) -> set[Path]:
    """The wheels in `folder` that meet `needs`. Those that it lacks are downloaded."""
    tried: list[str] = []
    while True:
        found, lacking = resolve(needs, target, folder)
        if not lacking:
            return found
        if offline or lacking == tried:
            raise Incomplete(f"{folder} lacks {', '.join(lacking)} for {' '.join(target)}")
        _download(lacking, target, folder)
        tried = lacking


def resolve(needs: list[Requirement], target: Target, folder: Path) -> tuple[set[Path], list[str]]:
    """What `folder` has of `needs` and of all that they need, and what it lacks."""
    pins = {_name(pin): pin.specifier for pin in _applying(_constraints(), target)}
    suitable, on_hand = target.tags(), []
    for wheel in sorted(folder.glob("*.whl")):
        name, version, _, tags = parse_wheel_filename(wheel.name)
        if tags & suitable:
            on_hand.append((name, version, wheel))
    found, lacking, seen = set(), set(), set()
    waiting = _applying(needs, target)
    while waiting:
        need = waiting.pop()
        if need in seen:
            continue
        seen.add(need)
        allowed = need.specifier & pins.get(_name(need), SpecifierSet())
        if fitting := [each for each in on_hand if each[0] == _name(need) and each[1] in allowed]:
            wheel = max(fitting)[2]
            found.add(wheel)
            waiting += _applying(requirements_of(wheel), target, need.extras)
        else:
            lacking.add(f"{_name(need)}{allowed}")
    return found, sorted(lacking)


def requirements_of(wheel: Path) -> list[Requirement]:
    with ZipFile(wheel) as archive:
        name = min((n for n in archive.namelist() if n.endswith(".dist-info/METADATA")), key=len)
        metadata = message_from_bytes(archive.read(name))
    return [Requirement(line) for line in metadata.get_all("Requires-Dist", [])]


def _applying(
    needs: Iterable[Requirement], target: Target, extras: Iterable[str] = ()
) -> list[Requirement]:
    settings = [{**target.markers(), "extra": extra} for extra in ("", *extras)]
    return [need for need in needs if not need.marker or any(map(need.marker.evaluate, settings))]


def _constraints() -> list[Requirement]:
    return [*map(Requirement, (ROOT / "constraints.txt").read_text("utf-8").splitlines())]


def _name(need: Requirement) -> str:
    return canonicalize_name(need.name)


def _download(needs: list[str], target: Target, folder: Path) -> None:
    command = [
        *(sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"),
        *("--no-deps", "--only-binary=:all:", "--implementation=cp"),
        f"--python-version={target.python}",
        f"--dest={folder}",
        *(f"--platform={platform}" for platform in target.platforms()),
    ]
    if subprocess.run([*command, *needs]).returncode:
        raise Incomplete(f"pip could not download the wheels for {' '.join(target)}")

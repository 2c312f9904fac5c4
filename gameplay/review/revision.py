"""The bot's revision. It is a digest of the code, so no change of weights or reasons is missed."""

import hashlib
from functools import cache
from pathlib import Path

import gameplay

_PACKAGES = ("rules", "bots", "review")


def sources() -> list[Path]:
    root = Path(gameplay.__file__).parent
    return sorted(path for package in _PACKAGES for path in (root / package).rglob("*.py"))


@cache
def revision() -> str:
    return hashlib.sha256(b"\0".join(path.read_bytes() for path in sources())).hexdigest()

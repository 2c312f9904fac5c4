"""Print constraints for pip that hold each dependency to the lowest version that is declared.

The tests' own tools stay at their tested versions.
"""

import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).resolve().parent.parent


def constraints() -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = project["optional-dependencies"]
    lowest = {
        _name(line): f"{_name(line)}=={clause.version}"
        for line in project["dependencies"]
        for clause in Requirement(line).specifier
        if clause.operator == ">="
    }
    tested = {_name(line): line for line in (ROOT / "constraints.txt").read_text().splitlines()}
    tools = {name: tested[name] for name in map(_name, extras["test"])}
    return sorted((tools | lowest).values())


def _name(requirement: str) -> str:
    return canonicalize_name(Requirement(requirement).name)


if __name__ == "__main__":
    print(*constraints(), sep="\n")

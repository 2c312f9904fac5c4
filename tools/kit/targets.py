"""The computers that a kit is for, as a wheel's tags and a requirement's markers see them."""

from typing import NamedTuple

from packaging import tags

PYTHONS = ("3.11", "3.12", "3.13", "3.14")

_OLDEST_MACOS = (11, 0)
_OLDEST_GLIBC_MINOR = 28
_MACHINES = {"windows": ("AMD64",), "macos": ("arm64", "x86_64"), "linux": ("x86_64", "aarch64")}
_NAMES = {
    "windows": {"os_name": "nt", "sys_platform": "win32", "platform_system": "Windows"},
    "macos": {"os_name": "posix", "sys_platform": "darwin", "platform_system": "Darwin"},
    "linux": {"os_name": "posix", "sys_platform": "linux", "platform_system": "Linux"},
}

SYSTEMS = tuple(_MACHINES)


class Target(NamedTuple):
    system: str
    machine: str
    python: str

    def platforms(self) -> list[str]:
        if self.system == "windows":
            return ["win_amd64"]
        if self.system == "macos":
            return list(tags.mac_platforms(_OLDEST_MACOS, self.machine))
        versions = [f"_2_{minor}" for minor in range(_OLDEST_GLIBC_MINOR, 4, -1)]
        return [f"manylinux{each}_{self.machine}" for each in (*versions, "2014", "2010", "1")]

    def tags(self) -> set[tags.Tag]:
        version, name = tuple(map(int, self.python.split("."))), f"cp{self.python.replace('.', '')}"
        return {
            *tags.cpython_tags(version, [name], self.platforms()),
            *tags.compatible_tags(version, name, self.platforms()),
        }

    def markers(self) -> dict[str, str]:
        # The first release of that Python, which needs the most backports.
        release = f"{self.python}.0"
        return {
            **_NAMES[self.system],
            "platform_machine": self.machine,
            "platform_release": "",
            "platform_version": "",
            "python_version": self.python,
            "python_full_version": release,
            "implementation_name": "cpython",
            "implementation_version": release,
            "platform_python_implementation": "CPython",
        }


def targets_of(system: str, pythons: list[str]) -> list[Target]:
    return [Target(system, machine, python) for machine in _MACHINES[system] for python in pythons]

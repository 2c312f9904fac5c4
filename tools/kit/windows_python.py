"""The Python that the Windows kit brings: conda-forge's, whose SQLite is current."""

import json
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tools.kit.wheels import Incomplete

# Later ones crash under Wine, where the kit is tested.
VERSION = "3.11"
FOLDER = "windows-python"

# An earlier SQLite has a race in WAL mode.
_WANTED = (f"python={VERSION}", "libsqlite>=3.51.3")
# Installers, Tk and OpenMP. The C runtime stays: Windows has its own, but Wine's can't run numpy.
_UNNEEDED = {"pip", "setuptools", "wheel", "packaging", "tk", "vcomp14"}
_UNNEEDED |= {"vc", "tzdata", "ca-certificates"}
_UNNEEDED_MODULES = {"test", "idlelib", "tkinter", "turtledemo", "ensurepip", "lib2to3", "venv"}
_NO_MICROMAMBA = (
    "the Windows kit's Python is fetched with micromamba, which was not found. Install it "
    "(brew install micromamba, conda install -c conda-forge micromamba, or as “Micromamba "
    "Installation” in Mamba's manual says: it is one file), or build only the other kits"
)


def gather(downloads: Path, offline: bool) -> Path:
    """A folder that runs wherever it is copied. It is fetched once, and kept in `downloads`."""
    kept = downloads / FOLDER
    if kept.is_dir():
        return kept
    if offline:
        raise Incomplete(f"{downloads} lacks Python for Windows")
    if not (micromamba := shutil.which("micromamba")):
        raise Incomplete(_NO_MICROMAMBA)
    downloads.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=downloads.resolve()) as scratch:
        fetched, draft = Path(scratch, "fetched"), Path(scratch, "draft")
        command: list[str | Path] = [
            *(micromamba, "create", "--quiet", "--yes", "--root-prefix", scratch),
            *("--prefix", fetched, "--platform", "win-64"),
            *("--override-channels", "--channel", "conda-forge", *_WANTED),
        ]
        if subprocess.run(command).returncode:
            raise Incomplete("micromamba could not fetch Python for Windows")
        records = sorted(fetched.glob("conda-meta/*.json"))
        packages = [json.loads(record.read_text("utf-8")) for record in records]
        _assemble([each for each in packages if each["name"] not in _UNNEEDED], draft)
        draft.rename(kept)
    return kept


def _assemble(packages: list[dict[str, Any]], folder: Path) -> None:
    lines = ["What this folder is made of, as conda-forge built it:", ""]
    for package in packages:
        source = Path(package["extracted_package_dir"])
        for file in source.rglob("*"):
            if file.is_file() and (place := _place_of(file.relative_to(source), package["name"])):
                (folder / place).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(file, folder / place)
        lines.append(f"{package['name']} {package['version']}: {package['license']}")
    lines += ["", "Their licences are in the folders beside this file."]
    lines += ["SQLite is in the public domain, and has a blessing in place of a licence."]
    (folder / "licences" / "CONTENTS.txt").write_text("\n".join(lines), "utf-8", newline="\r\n")


def _place_of(file: Path, package: str) -> Path | None:
    match file.parts:
        case ("info", "licenses", *rest):
            return Path("licences", package, *rest)
        case ("Lib", module, *rest) if module not in _UNNEEDED_MODULES:
            return None if "__pycache__" in rest or module == "__pycache__" else file
        case ("DLLs", name) if file.suffix == ".pyd" and not name.startswith(("_test", "_tk")):
            return file
        case (*_, name) if name.startswith("api-ms-"):
            return None
        # Beside python.exe, Windows finds them with nothing added to PATH.
        case ("Library", "bin", name) | (name,) if file.suffix == ".dll" or name == "python.exe":
            return Path(name)
    return None

"""Where Paiju's files are. The record commands use this without Django."""

import os
import secrets
import stat
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from frame.phrases import phrase, printable
from frame.refusals import Refused

PACKAGES = ("paiju", "tournaments", "scoring", "gameplay", "clubs", "sheets", "ledger", "frame")
ROOT = Path(__file__).resolve().parents[2]
DATABASE_FILE = "paiju.sqlite3"


def data_folder() -> Path:
    return Path(os.environ.get("PAIJU_DATA") or Path.home() / "paiju-data").expanduser().resolve()


def feature_folders(name: str) -> list[Path]:
    """Every `templates`, `static` or `locale` folder. A feature need not be a Django app."""
    return [
        folder
        for package in PACKAGES
        for parent in ("", "*/", "rules/*/")
        for folder in sorted((ROOT / package).glob(parent + name))
    ]


def rulebooks() -> Path:
    """A wheel carries the manual's rules pages; a checkout has them where the manual is."""
    packed = ROOT / "paiju" / "manual" / "rules"
    return packed if packed.is_dir() else ROOT / "docs" / "rules"


def make_private(folder: Path) -> None:
    """Let only its owner read the data. A drive without permissions is left as it is."""
    ours = [*folder.glob(f"{DATABASE_FILE}*"), folder / "backups"]
    # A whole drive, or a folder for everybody such as /tmp, is not ours to close.
    if folder != folder.parent and not folder.stat().st_mode & stat.S_ISVTX:
        ours = [folder] if sys.platform == "win32" else [folder, *ours]
    for path in ours:
        with suppress(OSError):
            if sys.platform == "win32":
                _make_private_on_windows(path)
            elif (mode := stat.S_IMODE(path.stat().st_mode)) & 0o077:
                path.chmod(mode & ~0o077)


def _make_private_on_windows(path: Path) -> None:
    """Only this user, the system and the administrators, as in the user's own folder."""
    rights = "(OI)(CI)F" if path.is_dir() else "F"
    holders = [os.getlogin(), "*S-1-5-18", "*S-1-5-32-544"]
    grant = ["/grant:r", *(f"{holder}:{rights}" for holder in holders)]
    # Everyone, users who are signed in, and users.
    remove = ["/inheritance:r", "/remove:g", "*S-1-1-0", "*S-1-5-11", "*S-1-5-32-545"]
    # In two steps, so that a failure never leaves the user shut out.
    if not subprocess.run(["icacls", path, *grant], capture_output=True).returncode:
        subprocess.run(["icacls", path, *remove], capture_output=True)


def open_input(path: Path) -> BinaryIO:
    """A file that the user named. Under the C locale, its name arrives as undecoded bytes."""
    name = printable(os.fsencode(path).decode(errors="replace"))
    try:
        return path.open("rb")
    except FileNotFoundError:
        cause = phrase("There is no file “%(name)s”.", name=name)
    except OSError as error:
        cause = phrase("“%(name)s” can't be read: %(why)s.", name=name, why=error.strerror)
    raise Refused("unreadable", cause)


def secret_key(folder: Path) -> str:
    """Made at the first start, and readable by its owner alone."""
    file = folder / "secret.key"
    if not file.exists() or not file.read_text(encoding="ascii").strip():
        draft = folder / f"secret.{os.getpid()}"
        draft.touch(mode=0o600)
        draft.write_text(secrets.token_urlsafe(48), encoding="ascii")
        try:
            # Of several processes that start together, the first one's key stands.
            os.link(draft, file)
        except OSError:
            # An empty file, or a drive without links.
            if not file.exists() or not file.stat().st_size:
                draft.replace(file)
        draft.unlink(missing_ok=True)
    return file.read_text(encoding="ascii").strip()

"""Where Paiju's files are. The record commands use this without Django."""

import os
import secrets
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

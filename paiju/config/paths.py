"""Where an installation keeps its things. The record commands use this without Django."""

import os
import secrets
from pathlib import Path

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

"""The second folder, usually on a USB stick, that the newest backup is copied to.

The choice is a file in the data folder: it is about this computer, so no backup carries it.
"""

import os
import secrets
import shutil
import string
import sys
from pathlib import Path

from django.conf import settings

from frame.phrases import phrase
from frame.refusals import Refused
from paiju.backups import folder as shelf
from paiju.backups.disks import full, told_plainly, whole_file

LONGEST_FOLDER = 200


def chosen() -> Path | None:
    try:
        text = _choice().read_text("utf-8").strip()
    except (OSError, ValueError):
        return None
    return Path(text) if text else None


def choose(typed: str) -> None:
    """Copies go to a new folder inside it, so that two laptops never prune each other's."""
    # Explorer's "Copy as path" adds quotes, and a Chinese keyboard gives a wide colon.
    text = typed.strip().strip("\"'“”")
    text = f"{text[0]}:\\{text[2:]}" if text[1:2] in (":", "：") else text
    if not text:
        with told_plainly(settings.DATA):
            _choice().unlink(missing_ok=True)
        return
    place = Path(os.path.expanduser(text))  # noqa: PTH111 (Path's own raises on an unknown user.)
    if not place.is_absolute():
        cause = phrase("Give the folder's whole path, such as E:\\ or /Volumes/STICK.")
        raise Refused("bad_folder", cause)
    folder = chosen()
    if folder is None or place not in (folder, folder.parent):
        folder = place / f"paiju-backups-{secrets.token_hex(3)}"
    _make(folder)
    with whole_file(_choice()) as file:
        file.write(str(folder).encode())


def copy_newest() -> None:
    """Does nothing if it is there already, so a stick that comes back catches up."""
    folder, backup = chosen(), shelf.newest()
    if folder is None:
        return
    _make(folder)
    with told_plainly(folder):
        if backup is None or (copy := folder / backup.path.name).exists():
            return
        if backup.size > shutil.disk_usage(folder).free:
            raise full(folder)
        with backup.path.open("rb") as source, whole_file(copy) as file:
            shutil.copyfileobj(source, file)
        shelf.prune(copy)


def plugged_in() -> list[str]:
    """The drives to suggest."""
    if sys.platform == "win32":
        drives = [Path(f"{letter}:\\") for letter in string.ascii_uppercase[3:]]
    else:
        patterns = ("Volumes/*", "media/*", "media/*/*", "run/media/*/*")
        drives = [path for each in patterns for path in Path("/").glob(each)]
    return [str(path) for path in drives if os.path.ismount(path) and os.access(path, os.W_OK)]


def _make(folder: Path) -> None:
    # Never its parents: a missing stick must not turn into a folder on the laptop's own disk.
    with told_plainly(folder.parent):
        folder.mkdir(mode=0o700, exist_ok=True)


def _choice() -> Path:
    return Path(settings.DATA, "backup-folder.txt")

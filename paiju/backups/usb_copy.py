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
from paiju.backups import folder
from paiju.backups.disks import atomic_write, explain_write_errors, full

LONGEST_FOLDER = 200


def chosen() -> Path | None:
    try:
        text = _setting_file().read_text("utf-8").strip()
    except (OSError, ValueError):
        return None
    return Path(text) if text else None


def choose(typed: str) -> None:
    """Copies go to a new folder inside it, so that two laptops never prune each other's."""
    # Explorer's "Copy as path" adds quotes, and a Chinese keyboard gives a wide colon.
    text = typed.strip().strip("\"'“”")
    text = f"{text[0]}:\\{text[2:]}" if text[1:2] in (":", "：") else text
    if not text:
        with explain_write_errors(settings.DATA):
            _setting_file().unlink(missing_ok=True)
        return
    place = Path(os.path.expanduser(text))  # noqa: PTH111 (Path's own raises on an unknown user.)
    if not place.is_absolute():
        cause = phrase("Give the folder's whole path, such as E:\\ or /Volumes/STICK.")
        raise Refused("bad_folder", cause)
    target = chosen()
    if target is None or place not in (target, target.parent):
        target = place / f"paiju-backups-{secrets.token_hex(3)}"
    _create_folder(target)
    with atomic_write(_setting_file()) as file:
        file.write(str(target).encode())


def copy_newest() -> None:
    """Does nothing if it is there already, so a stick that comes back catches up."""
    target, backup = chosen(), folder.newest()
    if target is None:
        return
    _create_folder(target)
    with explain_write_errors(target):
        if backup is None or (copy := target / backup.path.name).exists():
            return
        if backup.size > shutil.disk_usage(target).free:
            raise full(target)
        with backup.path.open("rb") as source, atomic_write(copy) as file:
            shutil.copyfileobj(source, file)
        folder.prune(copy)


def plugged_in() -> list[str]:
    """The drives to suggest."""
    if sys.platform == "win32":
        drives = [Path(f"{letter}:\\") for letter in string.ascii_uppercase[3:]]
    else:
        patterns = ("Volumes/*", "media/*", "media/*/*", "run/media/*/*")
        drives = [path for each in patterns for path in Path("/").glob(each)]
    return [str(path) for path in drives if os.path.ismount(path) and os.access(path, os.W_OK)]


def _create_folder(target: Path) -> None:
    # Never its parents: a missing stick must not turn into a folder on the laptop's own disk.
    with explain_write_errors(target.parent):
        target.mkdir(mode=0o700, exist_ok=True)


def _setting_file() -> Path:
    return Path(settings.DATA, "backup-folder.txt")

"""The second folder, usually on a USB stick, that the newest backup is copied to.

The choice is about this computer, so it is kept in the data folder, and no backup carries it.
Another stick may get the same drive letter, so the folder holds a random mark, and is made only
when somebody names it.
"""

import os
import secrets
import shutil
import string
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import msgspec
from django.conf import settings

from frame.phrases import phrase, printable
from frame.refusals import Refused
from paiju.backups import folder
from paiju.backups.disks import atomic_write, explain_write_errors, full, missing, remove_leftovers
from paiju.backups.locks import backups_lock

LONGEST_FOLDER = 200
MARK_FILE = "paiju-stick.txt"


def chosen() -> Path | None:
    text = _text_of(_setting_file())
    return Path(text) if text else None


@backups_lock()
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
    known = [each for each in (chosen(), *folders_present()) if each and os.path.isdir(each)]  # noqa: PTH112
    target = next((each for each in known if place in (each, each.parent)), None)
    if target is None:
        target = place / f"paiju-backups-{secrets.token_hex(3)}"
        # Never its parents: a missing stick must not turn into a folder on the laptop's own disk.
        with explain_write_errors(place):
            target.mkdir()
    _mark(target)
    with atomic_write(_setting_file()) as file:
        file.write(str(target).encode())


@backups_lock()
def copy_newest() -> None:
    """Does nothing if it is there already, so a stick that comes back catches up."""
    target, backup = chosen(), folder.newest()
    if target is None:
        return
    with explain_write_errors(target):
        # Version 0.1.0 left no mark, and its stick is known by the folder's random name.
        if str(target) not in _marks() and target.is_dir():
            _mark(target)
        if target not in folders_present():
            raise _not_there(target)
        remove_leftovers(target)
        if backup is None or (copy := target / backup.path.name).exists():
            return
        if backup.size > shutil.disk_usage(target).free:
            raise full(target)
        with backup.path.open("rb") as source, atomic_write(copy, private=False) as file:
            shutil.copyfileobj(source, file)
        folder.prune(copy)


def folders_present() -> list[Path]:
    """Of every stick that was ever named here, those that are plugged in."""
    marks = _marks().items()
    return [Path(place) for place, mark in marks if _text_of(Path(place, MARK_FILE)) == mark]


def plugged_in() -> list[str]:
    """The drives to suggest."""
    if sys.platform == "win32":
        drives = [Path(f"{letter}:\\") for letter in string.ascii_uppercase[3:]]
    else:
        patterns = ("Volumes/*", "media/*", "media/*/*", "run/media/*/*")
        drives = [path for each in patterns for path in Path("/").glob(each)]
    return [str(path) for path in drives if os.path.ismount(path) and os.access(path, os.W_OK)]


def _mark(target: Path) -> None:
    if target in folders_present():
        return
    mark = secrets.token_hex(16)
    with atomic_write(target / MARK_FILE, private=False) as file:
        file.write(mark.encode())
    marks = _marks() | {str(target): mark}
    with atomic_write(_marks_file()) as file:
        file.write(msgspec.json.encode(marks))
    _open_to_other_computers(target)


def _open_to_other_computers(target: Path) -> None:
    """There its owner is another user. A FAT stick has no permissions, and may refuse them."""
    with suppress(OSError):
        if sys.platform == "win32":
            subprocess.run(["icacls", target, "/reset", "/t", "/q"], capture_output=True)
        target.chmod(0o755)
        for backup in folder.backups_in(target):
            backup.path.chmod(0o644)


def _not_there(target: Path) -> Refused:
    if target.parent.is_dir():
        cause = phrase(
            "%(folder)s is not the USB stick that was named, so nothing is copied there. "
            "Put that one in, or name this one on the Backups page.",
            folder=printable(str(target.parent)),
        )
        return Refused("other_stick", cause)
    return missing(target.parent)


def _marks() -> dict[str, str]:
    try:
        return msgspec.json.decode(_text_of(_marks_file()), type=dict[str, str])
    except msgspec.DecodeError:
        return {}


def _text_of(file: Path) -> str:
    try:
        return file.read_text("utf-8").strip()
    except (OSError, ValueError):
        return ""


def _setting_file() -> Path:
    return Path(settings.DATA, "backup-folder.txt")


def _marks_file() -> Path:
    return Path(settings.DATA, "backup-sticks.json")

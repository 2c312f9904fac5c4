"""A SQLite database that can't be used: noticing it, setting it aside, and erasing from it."""

import gc
import json
import mmap
import shlex
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from django.conf import settings
from django.db import connection, transaction

from clubs.hooks import Erasure
from clubs.models import Person, Profile
from frame.phrases import phrase, printable
from frame.refusals import Refused
from paiju.backups import disks, folder, format, usb_copy

# A shorter name or phone, or a shorter cell, would also match what is not this person's.
_SHORTEST_NAME, _SHORTEST_CELL = 6, 12


def database_file() -> Path | None:
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


def is_missing_file() -> bool:
    """Ask before connecting, which would leave an empty file there."""
    file = database_file()
    return bool(file and not file.exists())


def is_empty_file() -> bool:
    """Ask before connecting: SQLite takes such a file for a new database."""
    file = database_file()
    return bool(file and file.is_file() and file.stat().st_size == 0)


def is_damaged() -> bool:
    """It reads the whole file."""
    file = database_file()
    if file is None or not file.is_file() or is_empty_file():
        return is_empty_file()
    try:
        with closing(sqlite3.connect(file, timeout=30)) as database:
            return database.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]
    except sqlite3.Error as error:
        return shows_damage(error)
    except UnicodeDecodeError:
        # SQLite's complaint quotes the broken schema.
        return True


def shows_damage(error: BaseException) -> bool:
    """A lock or a full disk says nothing against the file."""
    name = getattr(error.__cause__ or error, "sqlite_errorname", "")
    return name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def newest_sound_backup() -> folder.StoredBackup | None:
    places = (folder.local_folder(), *usb_copy.folders_present())
    found = [backup for place in places for backup in folder.backups_in(place)]
    for backup in sorted(found, key=lambda each: each.made, reverse=True):
        # One from before a restore holds what was given up.
        if backup.reason is not folder.Reason.RESTORE:
            with suppress(Refused), format.reading_path(backup.path) as reader:
                reader.check()
                return backup
    return None


def refusal() -> Refused:
    file = printable(str(database_file()))
    if is_empty_file():
        what = phrase("The database %(file)s is empty: its contents are lost.", file=file)
    else:
        what = phrase("The database %(file)s is damaged.", file=file)
    backup = newest_sound_backup()
    words = ["paiju", "restore", str(backup.path) if backup else "FILE", "--replace"]
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    command = printable(join([*words, "--data", str(settings.DATA)]))
    if backup:
        cause = phrase(
            "%(what)s The newest backup is of %(time)s. With Paiju stopped, this restores it and "
            "keeps the damaged file: %(command)s",
            what=what,
            time=f"{backup.made:%Y-%m-%d %H:%M}",
            command=command,
        )
    else:
        cause = phrase(
            "%(what)s There is no backup on this computer. To begin anew, move the file away. "
            "If you have a backup elsewhere, run: %(command)s",
            what=what,
            command=command,
        )
    return Refused("damaged_database", cause)


def replace_file(new: Path) -> Path:
    """Move SQLite's files to a folder of their own, which is returned, and put `new` there."""
    live = Path(connection.settings_dict["NAME"])
    # Windows can't move an open file, and a connection that failed halfway waits for collection.
    connection.close()
    gc.collect()
    aside = folder.new_path(folder.Reason.RESTORE).with_suffix("")
    aside.mkdir(exist_ok=True)
    for part in (live.with_name(live.name + ending) for ending in ("", "-journal", "-wal", "-shm")):
        if part.exists():
            part.rename(aside / part.name)
    new.chmod(0o600)
    disks.durable_move(new, live)
    return aside


def erase_from_set_aside(erasure: Erasure) -> None:
    """Such a file can't be opened as a database, so the person's words are overwritten in place."""
    if files := list(folder.local_folder().glob(f"*-{folder.Reason.RESTORE}/*")):
        words = sorted(set(_words_of(erasure)), key=len, reverse=True)
        transaction.on_commit(partial(_overwrite, files, words), robust=True)


def _words_of(erasure: Erasure) -> Iterator[bytes]:
    profiles = Profile.objects.filter(person__in=erasure.people)
    people = Person.objects.filter(id__in=erasure.people)
    names = [text for row in people.values_list("name", "reading") for text in row]
    names += [each.phone for each in profiles]
    yield from (text.encode() for text in names if len(text.encode()) >= _SHORTEST_NAME)
    for cell in (str(cell) for each in profiles for cell in each.extra.values()):
        if len(cell.encode()) >= _SHORTEST_CELL:
            # JSON columns hold it with escapes.
            yield json.dumps(cell)[1:-1].encode()


def _overwrite(files: list[Path], words: list[bytes]) -> None:
    escaped = [json.dumps(word.decode())[1:-1].encode() for word in words]
    for path in files:
        if path.is_file() and path.stat().st_size:
            with path.open("r+b") as file, mmap.mmap(file.fileno(), 0) as content:
                for word in (*words, *escaped):
                    start = 0
                    while (start := content.find(word, start)) >= 0:
                        content[start : start + len(word)] = b"*" * len(word)
                        start += len(word)
                content.flush()

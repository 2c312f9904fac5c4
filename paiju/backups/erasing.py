"""Erasing people from the backups that Paiju keeps, here and on its USB sticks.

Nothing records which backups are done: each file is asked. One is replaced only by a whole new
one, so after a crash the work simply goes on.
"""

import shutil
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from django.core.management import call_command
from django.utils import timezone

from clubs.models import Person
from clubs.privacy.revocations import ERASURES
from frame.phrases import Phrase, phrase, printable
from frame.refusals import Refused
from ledger.jobs import enqueue
from ledger.rebuilding import derived_models
from paiju.backups import disks, folder, format, revocations, saving, staging, tables, usb_copy
from paiju.backups.backporting import backport
from paiju.backups.locks import backups_lock
from paiju.backups.snapshots import use_sqlite_file

AFTER_FAILING = timedelta(minutes=10)


class Checked(NamedTuple):
    # The file's time and size, and who was erased by then.
    state: object
    time: datetime
    problem: Phrase | None = None


class Eraser:
    """Goes through the files one at a time, so that a backup that falls due need not wait."""

    def __init__(self) -> None:
        self._checked: dict[Path, Checked] = {}

    @property
    def problem(self) -> Phrase | None:
        failed = (each.problem for path, each in self._checked.items() if path.exists())
        return next(filter(None, failed), None)

    @backups_lock()
    def erase_from_next(self) -> bool:
        """False if no file is left to do."""
        record, now = revocations.load(), timezone.now()
        erased = record.keys_of(ERASURES)
        for path in _kept_files() if erased else ():
            last = self._checked.get(path)
            retry = last and last.problem and abs(now - last.time) >= AFTER_FAILING
            if last and last.state == _state_of(path, erased) and not retry:
                continue
            try:
                rewritten = erase_from(path, record)
            except Exception as error:
                # One bad file must not keep the others, or the copy to the stick, waiting.
                self._checked[path] = Checked(_state_of(path, erased), now, _failed(path, error))
                return True
            self._checked[path] = Checked(_state_of(path, erased), now)
            if rewritten:
                return True
        return False


@backups_lock()
def erase_from(path: Path, record: revocations.Record) -> bool:
    """Rewrite the backup if it holds somebody who was erased."""
    erased = record.keys_of(ERASURES)
    if not erased:
        return False
    with disks.scratch_file() as draft:
        # Closed before it is replaced, as Windows requires.
        with format.reading_path(path) as backup:
            if not _holds_any(backup, erased):
                return False
            _write_erased(backup, record, draft)
        is_private = folder.local_folder() in path.parents
        with draft.open("rb") as source, disks.atomic_write(path, is_private) as file:
            shutil.copyfileobj(source, file)
    return True


def _write_erased(backup: format.Reader, record: revocations.Record, target: Path) -> None:
    manifest = backup.manifest
    with staging.unpacked(backup) as file:
        if tables.known_migrations().issubset(manifest.migrations):
            with use_sqlite_file(file, "default"):
                record.apply(manifest.made, in_backup=True)
        else:
            file = _erase_from_earlier_release(file, record, manifest.made)
        with use_sqlite_file(file, "default"):
            saving.write_backup(target, "default", original=manifest)


def _erase_from_earlier_release(old: Path, record: revocations.Record, made: datetime) -> Path:
    """The file with the result: in that release's tables if they can hold it, or else in ours."""
    before, after = old.with_name("before"), old.with_name("after")
    with use_sqlite_file(shutil.copyfile(old, before), "default"):
        call_command("migrate", verbosity=0, interactive=False)
    with use_sqlite_file(shutil.copyfile(before, after), "default"):
        record.apply(made, in_backup=True)
    if backport(old, before, after, {model._meta.db_table for model in derived_models()}):
        return old
    with use_sqlite_file(after, "default"):
        # A restore won't know that it was an earlier release's, and so needs rebuilding.
        enqueue("rebuild")
    return after


def _holds_any(backup: format.Reader, erased: frozenset[str]) -> bool:
    name = Person._meta.db_table
    if name not in backup.manifest.tables:
        return False
    columns = backup.manifest.tables[name].columns
    people = [dict(zip(columns, row, strict=False)) for row in backup.rows(name)]
    return any(each.get("id") in erased and not each.get("erased") for each in people)


def _kept_files() -> Iterator[Path]:
    """Also those that were renamed, or moved into a folder inside."""
    for place in (folder.local_folder(), *usb_copy.folders_present()):
        yield from sorted(place.rglob(f"*{format.SUFFIX}"), reverse=True)


def _state_of(path: Path, erased: frozenset[str]) -> object:
    with disks.explain_write_errors(path.parent):
        found = path.stat()
    return found.st_mtime_ns, found.st_size, erased


def _failed(path: Path, error: Exception) -> Phrase:
    return phrase(
        "%(file)s may still hold somebody who was erased. %(why)s Delete it if this goes on.",
        file=printable(str(path)),
        why=error.cause if isinstance(error, Refused) else printable(repr(error)),
    )

"""Replacing an installation's data with a backup's: all of it, or nothing."""

from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import NamedTuple

from django.core.files import File
from django.db import DatabaseError, DataError, connection, transaction
from django.utils import timezone

from frame.jsonlines import MIB
from frame.phrases import Phrase, phrase, printable
from frame.refusals import Refused
from ledger.jobs import Progress
from ledger.models import Stream
from ledger.progress import part_of, quietly
from paiju.backups import disks, folder, format, jobs, saving, staging, tables
from paiju.backups.snapshots import COPY, use_sqlite_file

# About 400,000 events. `paiju restore` has no limit.
LARGEST_UPLOAD = 60 * MIB
TOO_LARGE = phrase("The file is larger than 60 MiB. Restore it with the command “paiju restore”.")


class Restored(NamedTuple):
    manifest: format.Manifest
    # Where whatever was replaced now is.
    replaced: Path | None

    def messages(self) -> Iterator[Phrase]:
        yield phrase(
            "Restored %(events)s events from the backup of %(time)s.",
            events=self.manifest.events,
            time=f"{timezone.localtime(self.manifest.made):%Y-%m-%d %H:%M}",
        )
        if self.replaced:
            yield phrase("What was here is kept in %(file)s", file=printable(str(self.replaced)))


def restore(backup: format.Reader, replace: bool, progress: Progress = quietly) -> Restored:
    """Into a database of this release, which may be in use."""
    _require_consent(replace)
    with staging.staged(backup, part_of(progress, 0, 50)) as file:
        return Restored(backup.manifest, _replace_rows(file, replace, part_of(progress, 50, 100)))


def restore_stored(stored: folder.StoredBackup, replace: bool = False) -> Restored:
    with format.reading_path(stored.path) as backup:
        return restore(backup, replace)


def restore_upload(file: "File[bytes]", replace: bool = False) -> Restored:
    if file.size > LARGEST_UPLOAD:
        raise Refused("too_large", TOO_LARGE)
    return restore(format.Reader(file), replace)


def restore_anywhere(
    backup: format.Reader, replace: bool, progress: Progress, notify: jobs.Notify
) -> Restored:
    """Also into a database that is new, of another release, or too damaged to back up."""
    with staging.staged(backup, part_of(progress, 0, 50)) as file:
        try:
            if not replace and tables.applied_migrations():
                _require_consent(replace)
            jobs.upgrade(notify)
            replaced = _replace_rows(file, replace, part_of(progress, 50, 100))
        except (DatabaseError, Refused) as error:
            if connection.vendor != "sqlite" or not _is_unusable(error):
                raise
            if not replace:
                raise _not_empty() from None
            replaced = _replace_file(file)
    return Restored(backup.manifest, replaced)


def _replace_rows(file: Path, replace: bool, progress: Progress) -> Path | None:
    """In one transaction, so that nothing is recorded between the last backup and the change."""
    found = tables.tables_after(sorted(tables.known_migrations()))
    with use_sqlite_file(file, COPY), transaction.atomic(), ExitStack() as stack:
        _lock_out_writers(found)
        _require_consent(replace)
        replaced = folder.new_path(folder.Reason.RESTORE) if jobs.holds_data() else None
        if replaced:
            saving.write_backup(replaced, "default")
        counter = tables.RowCounter(sum(table.count(COPY) for table in found), progress)
        rows = {table: stack.enter_context(closing(table.rows(COPY))) for table in found}
        try:
            tables.replace_rows({table: counter.over(rows[table]) for table in found})
        except DataError as error:
            cause = phrase(
                "This database can't hold a value in the backup: %(why)s", why=printable(str(error))
            )
            raise Refused("bad_value", cause) from None
    return replaced


def _replace_file(file: Path) -> Path:
    """Move SQLite's files to a folder of their own, and put the staged one in their place."""
    connection.close()
    live = Path(connection.settings_dict["NAME"])
    aside = folder.new_path(folder.Reason.RESTORE).with_suffix("")
    aside.mkdir()
    for part in (live.with_name(live.name + ending) for ending in ("", "-journal", "-wal", "-shm")):
        if part.exists():
            part.rename(aside / part.name)
    disks.durable_move(file, live)
    return aside


def _lock_out_writers(found: list[tables.DatabaseTable]) -> None:
    """On SQLite the transaction already has."""
    if connection.vendor == "postgresql":
        # The streams first, as every command reads them first: so neither waits for the other.
        names = [Stream._meta.db_table, *(table.name for table in found)]
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {', '.join(map(connection.ops.quote_name, names))}")


def _is_unusable(error: Exception) -> bool:
    if isinstance(error, Refused):
        return error.code == "newer_database"
    name = getattr(error.__cause__, "sqlite_errorname", "SQLITE_CORRUPT")
    # SQLITE_ERROR is a missing table. A lock or a full disk says nothing against the file.
    return name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR"))


def _require_consent(replace: bool) -> None:
    if not replace and jobs.holds_data():
        raise _not_empty()


def _not_empty() -> Refused:
    cause = phrase("This installation already holds data, so nothing was restored.")
    return Refused("not_empty", cause)

"""Putting a backup in the place of what an installation holds: all of it, or nothing."""

from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import NamedTuple

from django.db import DatabaseError, DataError, connection, transaction
from django.utils import timezone

from frame.phrases import Phrase, phrase, printable
from frame.refusals import Refused
from ledger.jobs import Progress
from ledger.models import Stream
from ledger.progress import part_of, quietly
from paiju.backups import copies, disks, folder, format, jobs, saving, staging, tables


class Restored(NamedTuple):
    manifest: format.Manifest
    # Where whatever was replaced now is.
    replaced: Path | None

    def told(self) -> Iterator[Phrase]:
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
        return Restored(backup.manifest, _take_rows(file, replace, part_of(progress, 50, 100)))


def restore_anywhere(
    backup: format.Reader, replace: bool, progress: Progress, tell: jobs.Tell
) -> Restored:
    """Also into a database that is new, of another release, or too damaged to back up."""
    with staging.staged(backup, part_of(progress, 0, 50)) as file:
        try:
            if not replace and tables.applied_migrations():
                _require_consent(replace)
            jobs.upgrade(tell)
            replaced = _take_rows(file, replace, part_of(progress, 50, 100))
        except (DatabaseError, Refused) as error:
            if connection.vendor != "sqlite" or not _is_beyond_use(error):
                raise
            if not replace:
                raise _not_empty() from None
            replaced = _take_file(file)
    return Restored(backup.manifest, replaced)


def _take_rows(file: Path, replace: bool, progress: Progress) -> Path | None:
    """In one transaction, so that nothing is recorded between the last backup and the change."""
    found = tables.tables_after(sorted(tables.known_migrations()))
    with copies.opened(file, copies.COPY), transaction.atomic(), ExitStack() as stack:
        _lock_out_writers(found)
        _require_consent(replace)
        replaced = folder.new_path(folder.Occasion.RESTORE) if jobs.holds_data() else None
        if replaced:
            saving.write_backup(replaced, "default")
        counter = tables.Counter(sum(table.count(copies.COPY) for table in found), progress)
        rows = {table: stack.enter_context(closing(table.rows(copies.COPY))) for table in found}
        try:
            tables.replace_rows({table: counter.over(rows[table]) for table in found})
        except DataError as error:
            cause = phrase(
                "This database can't hold a value in the backup: %(why)s", why=printable(str(error))
            )
            raise Refused("bad_value", cause) from None
    return replaced


def _take_file(file: Path) -> Path:
    """Move SQLite's files to a folder of their own, and put the staged one in their place."""
    connection.close()
    live = Path(connection.settings_dict["NAME"])
    aside = folder.new_path(folder.Occasion.RESTORE).with_suffix("")
    aside.mkdir()
    for part in (live.with_name(live.name + ending) for ending in ("", "-journal", "-wal", "-shm")):
        if part.exists():
            part.rename(aside / part.name)
    disks.move_for_good(file, live)
    return aside


def _lock_out_writers(found: list[tables.DatabaseTable]) -> None:
    """On SQLite the transaction already has."""
    if connection.vendor == "postgresql":
        # The streams first, as every command reads them first: so neither waits for the other.
        names = [Stream._meta.db_table, *(table.name for table in found)]
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {', '.join(map(connection.ops.quote_name, names))}")


def _is_beyond_use(error: Exception) -> bool:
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

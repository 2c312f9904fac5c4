"""Replacing an installation's data with a backup's: all of it, or nothing."""

from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import NamedTuple

from django.core.files import File
from django.db import DatabaseError, DataError, connection, transaction
from django.utils import timezone

from frame.jsonlines import MIB
from frame.phrases import Phrase, phrase, printable
from frame.refusals import Refused
from gameplay.online.interruptions import give_up_restored_deals
from ledger.jobs import Progress
from ledger.models import Stream
from ledger.progress import part_of, quietly
from ledger.revocations import REVOCABLES
from paiju.backups import (
    damage,
    folder,
    format,
    jobs,
    revocations,
    saving,
    staging,
    tables,
    upgrading,
)
from paiju.backups.locks import backups_lock
from paiju.backups.snapshots import COPY, use_sqlite_file
from tournaments import kept_files

# About 400,000 events. `paiju restore` has no limit.
LARGEST_UPLOAD = 60 * MIB
TOO_LARGE = phrase("The file is larger than 60 MiB. Restore it with the command “paiju restore”.")


class Restored(NamedTuple):
    manifest: format.Manifest
    # Where whatever was replaced now is.
    replaced: Path | None
    # How many of each kind were taken away again.
    revoked: Counter[str]
    # The online tables that were not over.
    tables_paused: int
    # Whether the replaced database could be read for what it had revoked.
    was_readable: bool = True

    def messages(self) -> Iterator[Phrase]:
        yield phrase(
            "Restored %(events)s events from the backup of %(time)s.",
            events=self.manifest.events,
            time=f"{timezone.localtime(self.manifest.made):%Y-%m-%d %H:%M}",
        )
        if self.replaced:
            yield phrase("What was here is kept in %(file)s", file=printable(str(self.replaced)))
        if self.revoked:
            counts = [
                phrase("%(what)s: %(count)s", what=REVOCABLES[name].label, count=count)
                for name, count in self.revoked.items()
            ]
            yield phrase("What was revoked or erased since then stays so. %(all)s.", all=counts)
        if self.tables_paused:
            yield phrase(
                "Online tables paused: %(count)s. Their deals are void, since the cards may have "
                "been shown. Let each go on when its players are back.",
                count=self.tables_paused,
            )
        if not self.was_readable:
            yield phrase(
                "The replaced database could not be read. If something was revoked or erased "
                "just before it failed, check that it still is."
            )


@backups_lock()
def restore(backup: format.Reader, replace: bool, progress: Progress = quietly) -> Restored:
    """Into a database of this release, which may be in use."""
    _require_consent(replace)
    with staging.staged(backup, part_of(progress, 0, 50)) as file:
        return _replace_rows(backup.manifest, file, replace, part_of(progress, 50, 100))


@backups_lock()
def restore_stored(stored: folder.StoredBackup, replace: bool = False) -> Restored:
    with format.reading_path(stored.path) as backup:
        return restore(backup, replace)


def restore_upload(file: "File[bytes]", replace: bool = False) -> Restored:
    if file.size > LARGEST_UPLOAD:
        raise Refused("too_large", TOO_LARGE)
    return restore(format.Reader(file), replace)


@backups_lock()
def restore_anywhere(
    backup: format.Reader, replace: bool, progress: Progress, notify: jobs.Notify
) -> Restored:
    """Also into a database that is new, of another release, or too damaged to back up."""
    with staging.staged(backup, part_of(progress, 0, 50)) as file:
        if not damage.is_damaged():
            try:
                if not replace and not damage.is_missing_file() and tables.applied_migrations():
                    _require_consent(replace)
                upgrading.upgrade(notify)
                return _replace_rows(backup.manifest, file, replace, part_of(progress, 50, 100))
            except (DatabaseError, Refused) as error:
                if connection.vendor != "sqlite" or not _is_unusable(error):
                    raise
        # Outside the handler, whose traceback would keep the database open.
        if not replace and not damage.is_empty_file():
            raise _not_empty()
        return _replace_file(backup.manifest, file)


def _replace_rows(
    manifest: format.Manifest, file: Path, replace: bool, progress: Progress
) -> Restored:
    """In one transaction, so that nothing is recorded between the last backup and the change."""
    found = tables.tables_after(sorted(tables.known_migrations()))
    with transaction.atomic(), ExitStack() as stack:
        _lock_out_writers(found)
        _require_consent(replace)
        record = revocations.update()
        revoked, paused = _revoke_again(record, manifest, file)
        replaced = folder.new_path(folder.Reason.RESTORE) if jobs.holds_data() else None
        if replaced:
            saving.write_backup(replaced, "default")
        stack.enter_context(use_sqlite_file(file, COPY))
        counter = tables.RowCounter(sum(table.count(COPY) for table in found), progress)
        rows = {table: stack.enter_context(closing(table.rows(COPY))) for table in found}
        try:
            tables.replace_rows({table: counter.over(rows[table]) for table in found})
        except DataError as error:
            cause = phrase(
                "This database can't hold a value in the backup: %(why)s", why=printable(str(error))
            )
            raise Refused("bad_value", cause) from None
    kept_files.discard()
    # The restore is done even if this fails, and the next update notices it.
    with suppress(Refused):
        record.save()
    return Restored(manifest, replaced, revoked, paused)


def _replace_file(manifest: format.Manifest, file: Path) -> Restored:
    record = revocations.load()
    was_readable = not damage.is_empty_file() and record.update()
    record.save()
    revoked, paused = _revoke_again(record, manifest, file)
    replaced = damage.replace_file(file)
    kept_files.discard()
    with suppress(Refused):
        record.save()
    return Restored(manifest, replaced, revoked, paused, was_readable)


def _revoke_again(
    record: revocations.Record, manifest: format.Manifest, file: Path
) -> tuple[Counter[str], int]:
    """In the scratch database. Save the record once that has replaced the live one."""
    with use_sqlite_file(file, "default"):
        revoked, paused = record.apply(manifest.made), give_up_restored_deals()
        record.update(restored=manifest.made)
    return revoked, paused


def _lock_out_writers(found: list[tables.DatabaseTable]) -> None:
    """On SQLite the transaction already has."""
    if connection.vendor == "postgresql":
        # The streams first, as every command reads them first: so neither waits for the other.
        names = [Stream._meta.db_table, *(table.name for table in found)]
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {', '.join(map(connection.ops.quote_name, names))}")


def _is_unusable(error: Exception) -> bool:
    if isinstance(error, Refused):
        return error.code in ("newer_database", "damaged_database")
    # SQLITE_ERROR is a missing table, and an error without a name is text that can't be decoded.
    name = getattr(error.__cause__, "sqlite_errorname", "SQLITE_ERROR")
    return name == "SQLITE_ERROR" or damage.shows_damage(error)


def _require_consent(replace: bool) -> None:
    if not replace and jobs.holds_data():
        raise _not_empty()


def _not_empty() -> Refused:
    cause = phrase("This installation already holds data, so nothing was restored.")
    return Refused("not_empty", cause)

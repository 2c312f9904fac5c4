"""Unpacking a backup into a scratch database, and bringing it up to this release there.

Whatever is wrong with a backup shows here, before the live database is touched.
"""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.db import IntegrityError, connection
from django.db.migrations.executor import MigrationExecutor

from frame.phrases import phrase
from frame.refusals import Refused
from ledger import jobs, maintenance, verification
from ledger.feed import triggers
from ledger.jobs import Progress
from ledger.progress import quietly
from paiju.backups import disks, format, tables
from paiju.backups import jobs as backup_jobs
from paiju.backups.snapshots import use_sqlite_file

# How a value that is not of its column's kind shows.
_BAD_VALUE = (IntegrityError, ValidationError, TypeError, ValueError, OverflowError)


@contextmanager
def staged(backup: format.Reader, progress: Progress) -> Iterator[Path]:
    """A SQLite file of this release, ready to take the live database's place."""
    with unpacked(backup, progress) as file:
        with use_sqlite_file(file, "default"):
            if set(backup.manifest.migrations) != tables.known_migrations():
                call_command("migrate", verbosity=0, interactive=False)
            _require_sound_ledger()
            if tables.is_of_earlier_release(backup.manifest.migrations):
                maintenance.rebuild(quietly)
            _release_jobs()
            triggers.install()
        yield file


@contextmanager
def unpacked(backup: format.Reader, progress: Progress = quietly) -> Iterator[Path]:
    """A SQLite file with the tables as the backup's release had them."""
    manifest = backup.manifest
    if tables.is_of_later_release(manifest.migrations):
        raise format.too_new()
    migrations = sorted(tables.known_migrations().intersection(manifest.migrations))
    found = _tables_to_load(manifest, migrations)
    with disks.scratch_file() as file:
        if backup.zip.unpacked_size > shutil.disk_usage(file.parent).free:
            raise disks.full(file.parent.parent)
        file.write_bytes(_empty_database(frozenset(migrations)))
        counter = tables.RowCounter(sum(manifest.tables[t.name].rows for t in found), progress)
        with use_sqlite_file(file, "default"):
            try:
                tables.replace_rows({t: counter.over(backup.rows(t.name)) for t in found})
            except _BAD_VALUE:
                raise format.damaged() from None
        yield file


def _tables_to_load(
    manifest: format.Manifest, migrations: tables.Migrations
) -> list[tables.DatabaseTable]:
    """Libraries keep only counts and caches, so theirs are left out if their version differs."""
    found = tables.tables_after(migrations)
    columns = {name: table.columns for name, table in manifest.tables.items()}
    if columns != {table.name: table.columns for table in found}:
        found = [table for table in found if tables.is_ours(table.model._meta.app_label)]
    fits = all(columns.get(table.name) == table.columns for table in found)
    if not found or not fits or tables.has_gaps(migrations):
        raise format.damaged()
    return found


@lru_cache(maxsize=2)
def _empty_database(migrations: frozenset[tuple[str, str]]) -> bytes:
    """Migrating takes seconds, and erasing a person unpacks dozens of backups."""
    with disks.scratch_file() as file:
        with use_sqlite_file(file, "default"):
            executor = MigrationExecutor(connection)
            plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
            # Only these, in the order that Django would apply them.
            executor.migrate(None, [s for s in plan if (s[0].app_label, s[0].name) in migrations])
        return file.read_bytes()


def _require_sound_ledger() -> None:
    if damage := next(verification.check_chains(), None):
        cause = phrase(
            "The ledger in this backup is damaged, so take an earlier one. %(how)s",
            how=damage.told(),
        )
        raise Refused("damaged", cause)


def _release_jobs() -> None:
    """No runner holds a restored job, and the one that made this backup is done with."""
    jobs.under_way().filter(kind=backup_jobs.JOB).delete()
    jobs.under_way().update(state="queued", touched=None)

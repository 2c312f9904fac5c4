"""Unpacking a backup into a scratch database, and bringing it up to this release there.

Whatever is wrong with a backup shows here, before the live database is touched.
"""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.db import IntegrityError, connection
from django.db.migrations.executor import MigrationExecutor

from frame.phrases import phrase
from frame.refusals import Refused
from ledger import jobs, maintenance, verification
from ledger.jobs import Progress
from ledger.progress import quietly
from paiju.backups import disks, format, snapshots, tables
from paiju.backups import jobs as backup_jobs

# How a value that is not of its column's kind shows.
_BAD_VALUE = (IntegrityError, ValidationError, TypeError, ValueError, OverflowError)


@contextmanager
def staged(backup: format.Reader, progress: Progress) -> Iterator[Path]:
    known, migrations = tables.known_migrations(), backup.manifest.migrations
    if not known.issuperset(migrations):
        raise format.too_new()
    with disks.scratch_file() as file:
        if backup.zip.unpacked_size > shutil.disk_usage(file.parent).free:
            raise disks.full(file.parent.parent)
        try:
            with snapshots.use_sqlite_file(file, "default"):
                _unpack(backup, progress)
                call_command("migrate", verbosity=0, interactive=False)
                _require_sound_ledger()
                if set(migrations) != known:
                    maintenance.rebuild(quietly)
                _release_jobs()
            yield file
        finally:
            ContentType.objects.clear_cache()


def _unpack(backup: format.Reader, progress: Progress) -> None:
    manifest = backup.manifest
    found = tables.tables_after(manifest.migrations)
    columns = {name: table.columns for name, table in manifest.tables.items()}
    expected = {table.name: table.columns for table in found}
    if not found or columns != expected or tables.has_gaps(manifest.migrations):
        raise format.damaged()
    executor = MigrationExecutor(connection)
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    # Only the backup's own, in the order that Django would apply them.
    executor.migrate(
        None, [step for step in plan if (step[0].app_label, step[0].name) in manifest.migrations]
    )
    counter = tables.RowCounter(sum(table.rows for table in manifest.tables.values()), progress)
    try:
        tables.replace_rows({table: counter.over(backup.rows(table.name)) for table in found})
    except _BAD_VALUE:
        raise format.damaged() from None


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

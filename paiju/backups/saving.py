"""Making a backup."""

import sqlite3
from contextlib import closing, suppress
from importlib.metadata import version
from pathlib import Path

from django.db import DatabaseError
from django.utils import timezone

from frame.phrases import Phrase, phrase, printable
from frame.refusals import Refused
from ledger.jobs import Progress
from ledger.progress import quietly
from paiju.backups import damage, disks, format, revocations, snapshots, tables
from paiju.backups.locks import backups_lock


@backups_lock()
def back_up(path: Path, progress: Progress = quietly) -> format.Manifest:
    try:
        # The record must know each token or role in a backup, to notice later that it has gone.
        with suppress(Refused):
            revocations.update()
        with snapshots.snapshot():
            return write_backup(path, snapshots.COPY, progress)
    except (DatabaseError, sqlite3.Error) as error:
        if damage.shows_damage(error):
            raise damage.refusal() from None
        cause = phrase("The database can't be read: %(why)s.", why=printable(str(error)))
        raise Refused("bad_database", cause) from None


def write_backup(
    path: Path, using: str, progress: Progress = quietly, original: format.Manifest | None = None
) -> format.Manifest:
    """From a database that nobody changes meanwhile. It may be an earlier release's.

    A backup that is written again keeps its `original` time.
    """
    made, migrations = (
        original.made if original else timezone.now(),
        tables.applied_migrations(using),
    )
    require_known(migrations)
    migrations = sorted(tables.known_migrations().intersection(migrations))
    found = tables.tables_after(migrations)
    counter = tables.RowCounter(sum(table.count(using) for table in found), progress)
    with disks.atomic_write(path) as file, format.writing(file) as backup:
        for table in found:
            with closing(table.rows(using)) as rows:
                backup.add(table.name, table.columns, counter.over(rows))
        same = original and set(migrations) <= set(original.migrations)
        release = original.release if original and same else version("paiju")
        return backup.finish(release, made, migrations)


def require_known(migrations: tables.Migrations) -> None:
    if tables.is_of_later_release(migrations):
        cause = phrase(
            "The database was set up by a newer Paiju. Install that version, "
            "or restore the backup that was made before the upgrade."
        )
        raise Refused("newer_database", cause)


def summary(path: Path, manifest: format.Manifest) -> Phrase:
    return phrase(
        "Backed up %(events)s events to %(file)s", events=manifest.events, file=printable(str(path))
    )

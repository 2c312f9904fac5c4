"""Opening the installation that --data, the environment or a server's settings file names."""

import os
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.db import Error, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

from frame.outages import outage_of
from frame.phrases import phrase, printable
from frame.refusals import Refused
from paiju.cli.console import Console
from paiju.config import databases, paths, server_settings


def read_settings(arguments: Namespace) -> None:
    if arguments.data:
        os.environ["PAIJU_DATA"] = arguments.data
    server_settings.load()


def set_up(console: Console) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "paiju.settings"
    try:
        django.setup()
    except OSError as error:
        cause = phrase(
            "The data folder %(folder)s can't be used: %(why)s.",
            folder=printable(str(paths.data_folder())),
            why=error.strerror,
        )
        raise Refused("bad_folder", cause) from None
    name = printable(databases.describe(connection.settings_dict))
    console.tell(phrase("Database: %(name)s", name=name))


def open_existing(arguments: Namespace, console: Console) -> None:
    open_any_release(arguments, console)
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise _not_migrated()


def open_any_release(arguments: Namespace, console: Console) -> None:
    """A mistyped folder must not pass as an empty, sound ledger."""
    read_settings(arguments)
    folder = paths.data_folder()
    if not os.environ.get("DATABASE_URL") and not (folder / paths.DATABASE_FILE).is_file():
        cause = phrase(
            "There is no Paiju database in %(folder)s. Name its folder with --data.",
            folder=printable(str(folder)),
        )
        raise Refused("no_database", cause)
    set_up(console)
    from paiju.backups import damage

    if damage.is_empty_file():
        raise damage.refusal()
    if not MigrationRecorder(connection).applied_migrations():
        raise _not_migrated()


@contextmanager
def explain_database_errors() -> Iterator[None]:
    """Damage needs a backup, and a database that was away only needs another try."""
    try:
        yield
    except Error as error:
        from paiju.backups import damage

        if damage.shows_damage(error):
            raise damage.refusal() from None
        if outage := outage_of(error):
            cause = phrase(
                "%(what)s Run the command again once that is mended. (%(why)s)",
                what=outage.cause,
                why=printable(" ".join(str(error).split())),
            )
            raise Refused(outage.code, cause) from None
        raise


def _not_migrated() -> Refused:
    cause = phrase("The database is not set up for this version. Run “paiju migrate” first.")
    return Refused("not_migrated", cause)

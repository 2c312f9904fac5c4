"""Opening the installation that --data names."""

import os
from argparse import Namespace
from pathlib import Path

import django
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

from frame.phrases import phrase, printable
from frame.refusals import Refused
from paiju.config import paths


def set_up(arguments: Namespace) -> None:
    if arguments.data:
        os.environ["PAIJU_DATA"] = arguments.data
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


def open_existing(arguments: Namespace) -> None:
    open_any_release(arguments)
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise _not_migrated()


def open_any_release(arguments: Namespace) -> None:
    """A mistyped folder must not pass as an empty, sound ledger."""
    folder = Path(arguments.data).expanduser() if arguments.data else paths.data_folder()
    if not os.environ.get("DATABASE_URL") and not (folder / paths.DATABASE_FILE).is_file():
        cause = phrase(
            "There is no Paiju database in %(folder)s. Name its folder with --data.",
            folder=printable(str(folder)),
        )
        raise Refused("no_database", cause)
    set_up(arguments)
    if not MigrationRecorder(connection).applied_migrations():
        raise _not_migrated()


def _not_migrated() -> Refused:
    cause = phrase("The database is not set up for this version. Run “paiju migrate” first.")
    return Refused("not_migrated", cause)

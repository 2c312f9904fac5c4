"""An empty installation for one benchmark: SQLite, or the empty database in DATABASE_URL."""

import multiprocessing
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from tempfile import TemporaryDirectory

import django
from django.core.management import call_command
from django.db import connection

from tools import postgresql

Rows = list[list[str]]
DATABASES = ("sqlite", "postgresql")


@contextmanager
def scratch_installation() -> Iterator[None]:
    with TemporaryDirectory() as folder:
        os.environ.update(PAIJU_DATA=folder, DJANGO_SETTINGS_MODULE="paiju.settings")
        django.setup()
        if connection.introspection.table_names():
            raise SystemExit("A benchmark fills its database for good. Give it an empty one.")
        call_command("migrate", verbosity=0)
        yield
        connection.close()


def on_both_databases(
    headings: Sequence[str], measure: Callable[[], Rows], databases: Sequence[str] = DATABASES
) -> None:
    """Print a table of what `measure` finds in a new installation on each database."""
    _print_row(["Database", *headings])
    _print_row(["---"] * (len(headings) + 1))
    if "sqlite" in databases:
        _report("SQLite", "", measure)
    if "postgresql" not in databases:
        return
    if url := os.environ.get("DATABASE_URL"):
        _report("PostgreSQL", url, measure)
    elif programs := postgresql.find_programs():
        with postgresql.throwaway_server(programs) as server:
            _report("PostgreSQL", server.new_database(), measure)
    else:
        raise SystemExit("Install PostgreSQL, or name an empty database in DATABASE_URL.")


def _report(name: str, url: str, measure: Callable[[], Rows]) -> None:
    # Django is set up once in a process.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        for row in process.submit(_measured, url, measure).result():
            _print_row([name, *row])


def _measured(url: str, measure: Callable[[], Rows]) -> Rows:
    os.environ["DATABASE_URL"] = url
    with scratch_installation():
        return measure()


def _print_row(cells: Sequence[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)

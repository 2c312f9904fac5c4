"""An empty installation for one benchmark: SQLite, or the empty database in DATABASE_URL."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory

import django
from django.core.management import call_command
from django.db import connection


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

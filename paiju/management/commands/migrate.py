from typing import Any

from django.core.management.commands import migrate
from django.db import connections

# The ledger's locks take one number, and these two: PostgreSQL keeps the kinds apart.
_LOCK = [1, 1]


class Command(migrate.Command):
    """Of several servers that start together on PostgreSQL, one migrates and the others wait."""

    def handle(self, *args: Any, **options: Any) -> None:
        connection = connections[options["database"]]
        if connection.vendor != "postgresql":
            super().handle(*args, **options)
            return
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s, %s)", _LOCK)
            try:
                super().handle(*args, **options)
            finally:
                cursor.execute("SELECT pg_advisory_unlock(%s, %s)", _LOCK)

"""Triggers that make the database itself refuse to change an event.

They are installed after every migrate, because SQLite drops them when a table is altered.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connections, transaction

_SQLITE = [
    f"""CREATE TRIGGER IF NOT EXISTS ledger_event_no_{verb} BEFORE {verb} ON ledger_event
        BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END"""
    for verb in ("update", "delete")
] + [
    # INSERT OR REPLACE deletes without firing the delete trigger.
    """CREATE TRIGGER IF NOT EXISTS ledger_event_no_replace BEFORE INSERT ON ledger_event
       WHEN EXISTS (SELECT 1 FROM ledger_event WHERE stream = NEW.stream AND seq = NEW.seq)
         OR EXISTS (SELECT 1 FROM ledger_event WHERE rowid = NEW.rowid)
       BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END"""
]

_POSTGRESQL = [
    """CREATE OR REPLACE FUNCTION ledger_refuse() RETURNS trigger LANGUAGE plpgsql AS $$
       BEGIN RAISE integrity_constraint_violation USING MESSAGE = 'the ledger is append-only'; END
       $$""",
    """CREATE OR REPLACE TRIGGER ledger_event_append_only
       BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger_event
       FOR EACH STATEMENT EXECUTE FUNCTION ledger_refuse()""",
]


def install_triggers(using: str = "default", **signal: Any) -> None:
    connection = connections[using]
    if "ledger_event" not in connection.introspection.table_names():
        return
    with transaction.atomic(using), connection.cursor() as cursor:
        for statement in _SQLITE if connection.vendor == "sqlite" else _POSTGRESQL:
            cursor.execute(statement)


@contextmanager
def suspended() -> Iterator[None]:
    """Drop the triggers for a restore, in one transaction, so nobody else finds them gone."""
    connection = connections["default"]
    if connection.vendor == "sqlite":
        triggers = [f"ledger_event_no_{verb}" for verb in ("update", "delete", "replace")]
    else:
        triggers = ["ledger_event_append_only ON ledger_event"]
    with transaction.atomic(), connection.cursor() as cursor:
        for trigger in triggers:
            cursor.execute(f"DROP TRIGGER IF EXISTS {trigger}")
        yield
        install_triggers()

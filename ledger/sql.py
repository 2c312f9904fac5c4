"""Plain SQL for what every move runs: the ORM takes longer to build it than a database to run it.

Statements are written with `%s`, in what SQLite and PostgreSQL both understand.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cache
from typing import Any, TypeVar
from uuid import UUID

from django.db import connections
from django.db.models import Model

Values = Sequence[object]
M = TypeVar("M", bound=Model)


def run(statement: str, *values: object) -> list[Any]:
    """The rows that it gives, with each value as the driver has it."""
    with _cursor(statement) as (cursor, text):
        cursor.execute(text, _bound(values))
        return list(cursor.fetchall()) if statement.startswith("SELECT") else []


def run_for_each(statement: str, rows: Sequence[Values]) -> None:
    with _cursor(statement) as (cursor, text):
        # A pipeline costs more than it saves on one row.
        if len(rows) == 1:
            cursor.execute(text, _bound(rows[0]))
        else:
            cursor.executemany(text, map(_bound, rows))


def find(model: type[M], last_by: str = "", **equal: UUID | str) -> M | None:
    """As `model.objects.filter(**equal).order_by(last_by).last()`, with columns named plainly."""
    connection = connections["default"]
    statement, converters = _lookup(model, last_by, *equal)
    for row in run(statement, *equal.values()):
        values = list(row)
        for place, column, convert in converters:
            values[place] = convert(values[place], column, connection)
        return model.from_db("default", (), values)
    return None


@cache
def _lookup(model: type[Model], last_by: str, *names: str) -> tuple[str, list[Any]]:
    """The statement, and what turns the driver's values into the fields' own."""
    connection, table = connections["default"], model._meta.db_table
    fields = model._meta.concrete_fields
    columns = ", ".join(f'"{field.column}"' for field in fields)
    where = " AND ".join(f'"{name}" = %s' for name in names)
    order = f'ORDER BY "{last_by}" DESC' if last_by else ""
    converters = [
        (place, column, convert)
        for place, column in enumerate(field.get_col(table) for field in fields)
        for convert in connection.ops.get_db_converters(column)
        + column.get_db_converters(connection)
    ]
    return f"SELECT {columns} FROM {table} WHERE {where} {order} LIMIT 1", converters


@contextmanager
def _cursor(statement: str) -> Iterator[tuple[Any, str]]:
    """The driver's own, since Django's never prepares a statement on PostgreSQL."""
    connection = connections["default"]
    connection.close_if_health_check_failed()
    connection.ensure_connection()
    connection.validate_no_broken_transaction()
    with connection.wrap_database_errors:
        if isinstance(connection.connection, sqlite3.Connection):
            cursor, statement = connection.connection.cursor(), statement.replace("%s", "?")
        else:
            cursor = connection.Database.Cursor(connection.connection)  # type: ignore[attr-defined]
        with closing(cursor):
            yield cursor, statement


def _bound(values: Values) -> Values:
    # Django keeps an id in SQLite as bare hex, which PostgreSQL reads too.
    return [value.hex if isinstance(value, UUID) else value for value in values]

"""Plain SQL for what every move runs: the ORM takes longer to build it than a database to run it.

Statements are written with `%s`, in what SQLite and PostgreSQL both understand.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, TypeVar
from uuid import UUID

from django.db import connections
from django.db.models import Model

Values = Sequence[object]
M = TypeVar("M", bound=Model)


def run(statement: str, *values: object) -> list[Any]:
    """The rows that it gives, with each value as the driver has it."""
    return _run(connections["default"], statement, [values])


def run_for_each(statement: str, rows: Sequence[Values]) -> None:
    _run(connections["default"], statement, rows)


def find_all(model: type[M], **equal: UUID | str) -> list[M]:
    """As `model.objects.filter(**equal)`, with columns named plainly."""
    return [row for row, _ in find_with(model, "NULL", **equal)]


def find_with(model: type[M], expression: str, **equal: UUID | str) -> list[tuple[M, Any]]:
    """Each row with the value of an expression, which saves a second query."""
    connection = connections["default"]
    statement, converters = _lookup(connection.vendor, model, expression, *equal)
    found = []
    for extra, *values in _run(connection, statement, [[*equal.values()]]):
        for place, column, convert in converters:
            values[place] = convert(values[place], column, connection)
        found.append((model.from_db("default", (), values), extra))
    return found


def find(model: type[M], **equal: UUID | str) -> M | None:
    """By columns that are unique."""
    return next(iter(find_all(model, **equal)), None)


def get(model: type[M], **equal: UUID | str) -> M:
    if found := find(model, **equal):
        return found
    raise model.DoesNotExist  # type: ignore[attr-defined]


def insert(row: Model) -> None:
    """As `row.save(force_insert=True)`, for a row that has its key already."""
    fields = row._meta.concrete_fields
    columns = ", ".join(f'"{field.column}"' for field in fields)
    marks = ", ".join(["%s"] * len(fields))
    run(f"INSERT INTO {row._meta.db_table} ({columns}) VALUES ({marks})", *_stored(row, fields))


def update(row: Model, *names: str) -> None:
    """As `row.save(update_fields=names)`, for a row with one column as its key."""
    key, fields = row._meta.pk, [f for f in row._meta.concrete_fields if f.name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    statement = f'UPDATE {row._meta.db_table} SET {changes} WHERE "{key.column}" = %s'
    run(statement, *_stored(row, [*fields, key]))


def _stored(row: Model, fields: Iterable[Any]) -> list[object]:
    connection = connections["default"]
    return [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]


@cache
def _lookup(vendor: str, model: type[Model], expression: str, *names: str) -> tuple[str, list[Any]]:
    """The statement and its converters, by vendor: any server unpacks backups into SQLite."""
    connection, table = connections["default"], model._meta.db_table
    fields = model._meta.concrete_fields
    columns = ", ".join(f'"{field.column}"' for field in fields)
    where = " AND ".join(f'"{name}" = %s' for name in names)
    converters = [
        (place, column, convert)
        for place, column in enumerate(field.get_col(table) for field in fields)
        for convert in connection.ops.get_db_converters(column)
        + column.get_db_converters(connection)
    ]
    return f"SELECT {expression}, {columns} FROM {table} WHERE {where}", converters


def _run(connection: Any, statement: str, rows: Sequence[Values]) -> list[Any]:
    connection.close_if_health_check_failed()
    if connection.connection is None:
        connection.ensure_connection()
    connection.validate_no_broken_transaction()
    is_query = statement.startswith("SELECT")
    with connection.wrap_database_errors:
        if connection.vendor != "sqlite":
            # The driver's own cursor, since Django's never prepares a statement.
            cursor = connection.Database.Cursor(connection.connection)
        elif is_query or connection.in_atomic_block:
            cursor, statement = connection.connection.cursor(), statement.replace("%s", "?")
        else:
            # It waits for its turn to write.
            cursor = connection.create_cursor()
        try:
            # A pipeline costs more than it saves on one row.
            if len(rows) == 1:
                cursor.execute(statement, _bound(rows[0]))
            else:
                cursor.executemany(statement, map(_bound, rows))
            return cursor.fetchall() if is_query else []
        finally:
            cursor.close()


def _bound(values: Values) -> Values:
    # Django keeps an id in SQLite as bare hex, which PostgreSQL reads too.
    return [value.hex if isinstance(value, UUID) else value for value in values]

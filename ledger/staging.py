"""Storing whole streams that were hashed elsewhere, in many short transactions and yet all at once.

A staged stream has its events and most of its derived rows, but no `Stream` row, and not the
derived row by which pages find it. The last transaction adds those.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple
from uuid import UUID

from django.db import connections
from django.db.models import Model

from ledger import sql
from ledger.chain import EventRow
from ledger.models import Derived, StagedStream, StoredEvent, Stream
from ledger.rebuilding import delete_derived_rows, derived_models

# By model, each row's values as the live database's driver takes them.
Rows = dict[type[Model], list[Sequence[Any]]]


class Addition(NamedTuple):
    """What one stream gains."""

    stream: UUID
    length: int
    head: str
    # Those that are not stored yet.
    events: list[EventRow]
    derived: Rows


def derived_by_stream(live: Any) -> dict[UUID, Rows]:
    """All the derived rows of the database in use, ready to be put into `live`."""
    found: dict[UUID, Rows] = defaultdict(lambda: defaultdict(list))
    for model in derived_models():
        fields = _fields_of(model)
        for stream, *values in model._default_manager.values_list(
            "stream", *(field.attname for field in fields)
        ):
            pairs = zip(fields, values, strict=True)
            found[stream][model].append([each.get_db_prep_save(v, live) for each, v in pairs])
    return found


def stage(additions: Iterable[Addition], held_back: Collection[type[Derived]]) -> None:
    """Inside a transaction. A stream that is staged already is carried on."""
    for each in additions:
        _store(each, [model for model in each.derived if model not in held_back])
        _move_end(StagedStream, [each])


def store(additions: Sequence[Addition]) -> None:
    """Inside a transaction, and with no staging: for streams that pages show already."""
    for each in additions:
        _store(each, list(each.derived))
    _move_end(Stream, additions)


def complete(staged: Sequence[Addition], held_back: Collection[type[Derived]]) -> None:
    """Inside the last transaction."""
    for model in held_back:
        insert(model, [row for each in staged for row in each.derived.get(model, ())])
    _move_end(Stream, staged)
    ids = [[each.stream] for each in staged]
    sql.run_for_each(f"DELETE FROM {StagedStream._meta.db_table} WHERE id = %s", ids)


def insert(model: type[Model], rows: Sequence[Sequence[Any]]) -> None:
    """In the order of the model's fields, without one that the database numbers."""
    quote, fields = connections["default"].ops.quote_name, _fields_of(model)
    columns = ", ".join(quote(field.column) for field in fields)
    marks = ", ".join(["%s"] * len(fields))
    if rows:
        sql.run_for_each(f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({marks})", rows)


def _store(addition: Addition, models: Iterable[type[Model]]) -> None:
    if len(addition.events) < addition.length:
        delete_derived_rows(addition.stream, derived_models())
    insert(StoredEvent, [(addition.stream, *row[1:]) for row in addition.events])
    for model in models:
        insert(model, addition.derived[model])


def _move_end(model: type[Stream | StagedStream], additions: Iterable[Addition]) -> None:
    sql.run_for_each(
        f"""INSERT INTO {model._meta.db_table} (id, length, head) VALUES (%s, %s, %s)
            ON CONFLICT (id) DO UPDATE SET length = excluded.length, head = excluded.head""",
        [(each.stream, each.length, each.head) for each in additions],
    )


def _fields_of(model: type[Model]) -> list[Any]:
    return [field for field in model._meta.concrete_fields if field is not model._meta.auto_field]

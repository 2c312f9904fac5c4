"""Every table, found from the migrations, and its rows as values that suit either database."""

from collections.abc import Generator, Iterable, Iterator
from functools import cache, lru_cache
from itertools import islice
from typing import Any

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, connections
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Field, Model

from ledger import immutability
from ledger.jobs import Progress
from paiju.config.paths import PACKAGES

# A session's key signs its holder in, and the counts behind the rate limits last only minutes.
# A practice table is in no record.
_LEFT_EMPTY = {"django_session", "ledger_usage", "practice_practicetable"}
_BATCH = 1000

Migrations = list[tuple[str, str]]


class DatabaseTable:
    def __init__(self, model: type[Model]) -> None:
        self.model = model
        self.name = model._meta.db_table
        self.fields: list[Field[Any, Any]] = [
            field
            for field in model._meta.local_fields
            if field.column and not getattr(field, "generated", False)
        ]
        self.fields.sort(key=lambda field: str(field.column))
        self.columns = [str(field.column) for field in self.fields]

    def count(self, using: str) -> int:
        return self._queryset(using).count()  # type: ignore[no-any-return]

    def rows(self, using: str) -> Generator[Any, None, None]:
        """Close it before its database, or its cursor complains."""
        names = [field.attname for field in self.fields]
        yield from self._queryset(using).values_list(*names).iterator(_BATCH)

    def insert(self, rows: Iterable[Any]) -> None:
        """In SQL, since saving a model would stamp its `auto_now` fields anew."""
        database = connections["default"]
        quote, places = database.ops.quote_name, ", ".join(["%s"] * len(self.columns))
        columns = ", ".join(map(quote, self.columns))
        sql = f"INSERT INTO {quote(self.name)} ({columns}) VALUES ({places})"
        stored = (
            [
                field.get_db_prep_save(None if value is None else field.to_python(value), database)
                for field, value in zip(self.fields, row, strict=True)
            ]
            for row in rows
        )
        with database.cursor() as cursor:
            while batch := list(islice(stored, _BATCH)):
                cursor.executemany(sql, batch)

    def _queryset(self, using: str) -> Any:
        rows = self.model._base_manager.using(using).order_by()
        return rows.none() if self.name in _LEFT_EMPTY else rows


def applied_migrations(using: str = "default") -> Migrations:
    return sorted(MigrationRecorder(connections[using]).applied_migrations())


def known_migrations() -> set[tuple[str, str]]:
    return set(_loader().graph.nodes)


def is_ours(label: str) -> bool:
    """An app that is not installed is taken for one of a later Paiju's."""
    app = apps.app_configs.get(label)
    return app is None or app.name.partition(".")[0] in PACKAGES


def is_of_later_release(migrations: Migrations) -> bool:
    """Only our own migrations decide: the same Paiju runs with many versions of a library."""
    return any(is_ours(app) for app, _ in set(migrations) - known_migrations())


def is_of_earlier_release(migrations: Migrations) -> bool:
    return any(is_ours(app) for app, _ in known_migrations() - set(migrations))


def has_gaps(migrations: Migrations) -> bool:
    nodes = _loader().graph.node_map
    return any(each.key not in migrations for key in migrations for each in nodes[key].parents)


def tables_after(migrations: Migrations) -> list[DatabaseTable]:
    """The tables as those migrations left them, which need not be as today's models have them."""
    return _tables_after(frozenset(migrations))


@lru_cache(maxsize=4)
def _tables_after(migrations: frozenset[tuple[str, str]]) -> list[DatabaseTable]:
    state = _loader().graph.make_state(sorted(migrations))
    models = state.apps.get_models(include_auto_created=True)
    tables = [
        DatabaseTable(model) for model in models if model._meta.managed and not model._meta.proxy
    ]
    return sorted(tables, key=lambda table: table.name)


def replace_rows(contents: dict[DatabaseTable, Iterable[Any]]) -> None:
    """In one transaction."""
    operations, names = connection.ops, [table.name for table in contents]
    with immutability.suspended(), connection.cursor() as cursor:
        for statement in operations.sql_flush(no_style(), names, allow_cascade=True):
            cursor.execute(statement)
        for table, rows in contents.items():
            table.insert(rows)
        connection.check_constraints()
        for statement in operations.sequence_reset_sql(no_style(), [t.model for t in contents]):
            cursor.execute(statement)


class RowCounter:
    """Reports one progress figure over the rows of many tables."""

    def __init__(self, total: int, progress: Progress) -> None:
        self._done, self._total, self._progress = 0, total, progress

    def over(self, rows: Iterable[Any]) -> Iterator[Any]:
        for row in rows:
            yield row
            self._done += 1
            if self._done % _BATCH == 0 or self._done == self._total:
                self._progress(self._done, self._total)


@cache
def _loader() -> MigrationLoader:
    # A database may have stopped partway through migrations that were squashed later.
    return MigrationLoader(None, replace_migrations=False)

"""Scratch databases, for work that must not touch the live one, or hold its lock."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from django.apps import apps
from django.db import connection, connections
from django.db.backends.sqlite3.base import DatabaseWrapper


class ScratchDatabase(DatabaseWrapper):
    """One of SQLite's temporary databases, of which nothing is left even after a kill."""

    def __init__(self, factory: type[sqlite3.Connection] = sqlite3.Connection) -> None:
        own = {"NAME": "scratch", "OPTIONS": {"factory": factory}, "CONN_HEALTH_CHECKS": False}
        super().__init__({**connection.settings_dict, **own})

    def get_connection_params(self) -> dict[str, Any]:
        return {**super().get_connection_params(), "database": ""}


@contextmanager
def under_alias(alias: str, database: Any) -> Iterator[Any]:
    """For this thread. Under the alias "default", every model uses it."""
    live = connections["default"]
    connections[alias] = database
    try:
        yield database
    finally:
        del connections[alias]
        connections["default"] = live


@contextmanager
def empty_database() -> Iterator[None]:
    """Every model uses it meanwhile. It has their tables, and no rows."""
    scratch = ScratchDatabase()
    try:
        with under_alias("default", scratch):
            scratch.ensure_connection()
            scratch.connection.executescript(_schema())
            yield
    finally:
        scratch.close()


@cache
def _schema() -> str:
    with connection.schema_editor(collect_sql=True) as editor:
        for model in apps.get_models():
            editor.create_model(model)
    return "\n".join(editor.collected_sql)

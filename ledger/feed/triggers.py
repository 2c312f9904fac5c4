"""The feed's table, and the triggers that write it.

They are no part of the migrations or of a backup. A trigger's name holds a digest of its text, so
installing changes only what differs, and locks no table of a server that is up to date.
"""

import hashlib
from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.db import connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from ledger.feed.topics import CHANGES, SITE, TABLE, WATCHES, Watch

CHANNEL = "paiju_feed"

_PREFIX = "feed_"
_LIBRARIES = ("django.", "axes.")
_ROWS = {"INSERT": ["NEW"], "UPDATE": ["OLD", "NEW"], "DELETE": ["OLD"]}

_SQLITE = [
    f"""CREATE TABLE IF NOT EXISTS {TABLE} (topic text PRIMARY KEY, token text NOT NULL)
        WITHOUT ROWID"""
]
# Were there one row for a topic, its writers would wait for each other, or deadlock. So each adds
# a row of its own and clears those that nobody holds, and the version is all the rows together.
_POSTGRESQL = [
    f"CREATE TABLE IF NOT EXISTS {TABLE} (topic text, writer text, token text NOT NULL,"
    " PRIMARY KEY (topic, writer))",
    f"""CREATE OR REPLACE FUNCTION ledger_publish(changed text) RETURNS void
        LANGUAGE plpgsql AS $$
        DECLARE me text := concat(pg_current_xact_id(), current_setting('paiju.looked', true));
        BEGIN
          IF EXISTS (SELECT FROM {TABLE} WHERE topic = changed AND writer = me) THEN RETURN; END IF;
          DELETE FROM {TABLE} WHERE topic = changed AND writer = ANY(ARRAY(
            SELECT writer FROM {TABLE} WHERE topic = changed FOR UPDATE SKIP LOCKED));
          INSERT INTO {TABLE} VALUES (changed, me, gen_random_uuid()::text);
          PERFORM pg_notify('{CHANNEL}', changed);
        END $$""",
]


def install(using: str = "default") -> None:
    """Whatever was written while a trigger was missing, no copy from before is served again."""
    database = connections[using]
    wanted = dict(_triggers(database.vendor))
    with transaction.atomic(using), database.cursor() as cursor:
        for statement in _SQLITE if database.vendor == "sqlite" else _POSTGRESQL:
            cursor.execute(statement)
        kept = _drop_all_but(database, set(wanted))
        for name in sorted(wanted.keys() - kept):
            cursor.execute(wanted[name])
        cursor.execute(_publishing(database.vendor, SITE, "").replace("PERFORM", "SELECT"))


def before_migrating(using: str, plan: Any = None, **signal: Any) -> None:
    """A trigger that names a table or a column stops a migration from changing it."""
    if plan:
        with transaction.atomic(using):
            _drop_all_but(connections[using], set())


def after_migrating(using: str, **signal: Any) -> None:
    """The triggers are written for today's tables, so not for a database that stopped short."""
    database = connections[using]
    executor, tables = MigrationExecutor(database), set(database.introspection.table_names())
    is_whole = all(model._meta.db_table in tables for model, _ in _watches())
    if is_whole and not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        install(using)


def _drop_all_but(database: BaseDatabaseWrapper, wanted: set[str]) -> set[str]:
    if database.vendor == "sqlite":
        listing = "SELECT name, 1 FROM sqlite_master WHERE type = 'trigger'"
        dropping = "DROP TRIGGER {}"
    else:
        listing = """SELECT proname, EXISTS (SELECT FROM pg_trigger WHERE tgfoid = pg_proc.oid)
            FROM pg_proc WHERE pronamespace = current_schema()::regnamespace"""
        dropping = "DROP FUNCTION {} CASCADE"
    with database.cursor() as cursor:
        cursor.execute(listing)
        found = {name: fires for name, fires in cursor.fetchall() if name.startswith(_PREFIX)}
        kept = {name for name in wanted if found.get(name)}
        for name in found.keys() - kept:
            cursor.execute(dropping.format(name))
    return kept


def _watches() -> Iterator[tuple[type[Model], Watch]]:
    for model in apps.get_models():
        if model in WATCHES:
            yield from ((model, each) for each in WATCHES[model])
        elif not model.__module__.startswith(_LIBRARIES):
            yield model, Watch(SITE, "", ("INSERT", *CHANGES), ())


def _triggers(vendor: str) -> Iterator[tuple[str, str]]:
    texts = [_trigger(vendor, model, each, verb) for model, each in _watches() for verb in each.on]
    if vendor == "postgresql":
        # A restore empties the tables in a way that no row's trigger sees.
        texts.append(_in_postgresql("TRUNCATE ON ledger_stream", _publishing(vendor, SITE, "")))
    for text in texts:
        name = _PREFIX + hashlib.sha256(text.encode()).hexdigest()[:16]
        yield name, text.replace("{name}", name)


def _trigger(vendor: str, model: type[Model], watch: Watch, verb: str) -> str:
    event = f"{verb} ON {model._meta.db_table} FOR EACH ROW"
    if verb == "UPDATE":
        differs = "IS NOT" if vendor == "sqlite" else "IS DISTINCT FROM"
        columns = [str(field.column) for field in model._meta.concrete_fields]
        changes = [f'OLD."{c}" {differs} NEW."{c}"' for c in columns if c not in watch.apart_from]
        event += f" WHEN ({' OR '.join(changes)})"
    query = f'SELECT {{row}}."{watch.by}" AS subject' if watch.by.isidentifier() else watch.by
    subjects = " UNION ".join(query.format(row=row) for row in _ROWS[verb]) if query else ""
    body = _publishing(vendor, watch.kind, subjects)
    if vendor == "sqlite":
        return f"CREATE TRIGGER {{name}} AFTER {event} BEGIN {body}; END"
    return _in_postgresql(event, body)


def _publishing(vendor: str, kind: str, subjects: str) -> str:
    name, source = f"'{kind}'", "WHERE true"
    if subjects:
        name = f"'{kind}:' || replace(CAST(subject AS text), '-', '')"
        source = f"FROM ({subjects}) AS subjects WHERE subject IS NOT NULL"
    if vendor == "postgresql":
        return f"PERFORM ledger_publish({name}) {source}"
    return f"""INSERT INTO {TABLE} SELECT {name}, hex(randomblob(12)) {source}
        ON CONFLICT (topic) DO UPDATE SET token = excluded.token"""


def _in_postgresql(event: str, body: str) -> str:
    return f"""CREATE FUNCTION {{name}}() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN {body}; RETURN NULL; END $$;
        CREATE TRIGGER {{name}} AFTER {event} EXECUTE FUNCTION {{name}}()"""

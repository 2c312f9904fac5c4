"""Topics and their versions.

A topic is a kind and, mostly, an id: one tournament's results, say. Each app declares with `watch`
which topics its tables belong to, and the database's triggers give a topic a new version in the
transaction that changes a row. So no command publishes, and it is no matter which process writes.
"""

import json
from collections.abc import Collection
from typing import NamedTuple
from uuid import UUID

from django.db import connection
from django.db.models import Model

from ledger import sql

TABLE = "ledger_feed"
# Part of every version. It moves with any row of a model that is neither watched nor ignored.
SITE = "site"
# The kind of a stream's topic. Its version is the stream's head, so a move writes nothing for it.
STREAM = "stream"
CHANGES = ("UPDATE", "DELETE")

_SQLITE = f"""SELECT topic, token FROM {TABLE} WHERE topic IN (SELECT value FROM json_each(%s))
    UNION ALL SELECT '{STREAM}:' || id, head FROM ledger_stream
    WHERE id IN (SELECT value FROM json_each(%s))"""
_POSTGRESQL = f"""SELECT topic, token FROM {TABLE} WHERE topic = ANY(%s::text[])
    UNION ALL SELECT '{STREAM}:' || replace(id::text, '-', ''), head FROM ledger_stream
    WHERE id = ANY(%s::uuid[]) ORDER BY 2"""


class Watch(NamedTuple):
    kind: str
    by: str
    on: tuple[str, ...]
    apart_from: tuple[str, ...]


WATCHES: dict[type[Model], list[Watch]] = {}


def watch(
    model: type[Model],
    kind: str,
    by: str = "",
    on: tuple[str, ...] = ("INSERT", *CHANGES),
    apart_from: tuple[str, ...] = (),
) -> None:
    """A change of one of the model's rows moves a topic of this kind. Call it in `ready()`.

    `by` is the column that holds the topic's id, or a query of `{row}` that selects the ids
    `AS subject`. An update counts only if it changes a column, and one not in `apart_from`.
    """
    watches = WATCHES.setdefault(model, [])
    if (new := Watch(kind, by, on, apart_from)) not in watches:
        watches.append(new)


def ignore(*models: type[Model]) -> None:
    """Nothing that is cached or live shows these rows."""
    for model in models:
        WATCHES.setdefault(model, [])


def topic(kind: str, subject: UUID | str) -> str:
    return f"{kind}:{subject.hex if isinstance(subject, UUID) else subject}"


def versions_of(topics: Collection[str]) -> dict[str, str]:
    """In one query. A version never comes again, and is empty for a topic that has never moved."""
    streams = [name.partition(":")[2] for name in topics if name.startswith(f"{STREAM}:")]
    if connection.vendor == "sqlite":
        rows = sql.run(_SQLITE, json.dumps(list(topics)), json.dumps(streams))
    else:
        if connection.in_atomic_block:
            # A transaction moves a topic only once, unless it has looked in between.
            sql.run("SELECT set_config('paiju.looked', random()::text, true)")
        rows = sql.run(_POSTGRESQL, list(topics), streams)
    versions = dict.fromkeys(topics, "")
    for name, token in rows:
        versions[name] += token
    return versions


def version_of(*topics: str) -> tuple[str, ...]:
    """What a cache goes by. It tells of hidden changes too, so it is never given to a reader."""
    return tuple(versions_of((SITE, *topics)).values())

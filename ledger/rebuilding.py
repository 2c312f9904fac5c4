"""Writing every derived row again from the ledger."""

import math
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any
from uuid import UUID

from django.apps import apps
from django.db import connection

from frame.phrases import phrase
from frame.refusals import Refused
from ledger import projections, sql, store
from ledger.dry_runs import DryRuns, saves_time
from ledger.events import Recorded
from ledger.feed import triggers
from ledger.jobs import Progress
from ledger.models import Derived, StagedStream, Stream
from ledger.pacing import paced_transaction
from ledger.progress import part_of
from ledger.verification import check_chains

Reader = Callable[[UUID], Iterable[Recorded]]

# The share of the time, in percent, that checking the chains takes.
_CHAINS = 15
# A stream that takes its projectors longer, as a large club's does, gets a dry run instead.
LONGEST_LOCK_SECONDS = 0.1

_readers: list[Reader] = [store.read]


class _TakesLong(Exception):
    pass


def register_reader(reader: Reader) -> None:
    """How a stream is read for its projectors, since an imported one gets ids of its own."""
    _readers[:] = [reader]


def derived_models() -> list[type[Derived]]:
    return [model for model in apps.get_models() if issubclass(model, Derived)]


def rebuild(progress: Progress) -> dict[str, Any]:
    """One stream a transaction, so that play goes on meanwhile and no page sees half a stream."""
    if damage := next(check_chains(part_of(progress, 0, _CHAINS)), None):
        cause = phrase("The ledger is damaged, so nothing was rebuilt. %(how)s", how=damage.told())
        raise Refused("damaged", cause)
    models = derived_models()
    _create_dropped_tables(models)
    streams = list(Stream.objects.order_by("id").values_list("id", flat=True))
    events, projecting = 0, part_of(progress, _CHAINS, 100)
    with DryRuns() as dry_runs:
        for done, stream in enumerate(streams, 1):
            try:
                seconds = LONGEST_LOCK_SECONDS if saves_time() else math.inf
                events += _project_again(stream, models, seconds)
            except _TakesLong:
                events += dry_runs.run(partial(_project_again, stream, models, math.inf))
            projecting(done, len(streams))
    for model in models:
        _delete_strays(model)
    return {"streams": len(streams), "events": events}


def delete_derived_rows(stream: UUID, models: Iterable[type[Derived]]) -> None:
    for model in models:
        # In SQL: the ORM would take longer to build each of these than to run it.
        sql.run(f'DELETE FROM "{model._meta.db_table}" WHERE stream = %s', stream)


def _project_again(stream: UUID, models: list[type[Derived]], seconds: float) -> int:
    # Read before the lock is taken, so that a table that waits for SQLite finds it free at times.
    length, events = store.length_of(stream), list(_readers[0](stream))
    with paced_transaction():
        store.lock([stream])
        if store.length_of(stream) != length:
            length, events = store.length_of(stream), list(_readers[0](stream))
        delete_derived_rows(stream, models)
        projections.project(stream, _within(seconds, events))
    return length


def _within(seconds: float, events: Iterable[Recorded]) -> Iterator[Recorded]:
    end = time.monotonic() + seconds
    for event in events:
        if time.monotonic() >= end:
            raise _TakesLong
        yield event


def _delete_strays(model: type[Derived]) -> None:
    """Rows of no stream. The search is a read, and only deleting takes the lock."""
    strays = model._default_manager.exclude(stream__in=Stream.objects.values("id"))
    strays = strays.exclude(stream__in=StagedStream.objects.values("id"))
    if strays.exists():
        strays.delete()


def _create_dropped_tables(models: list[type[Derived]]) -> None:
    tables = connection.introspection.table_names()
    if dropped := [model for model in models if model._meta.db_table not in tables]:
        with connection.schema_editor() as editor:
            for model in dropped:
                editor.create_model(model)
        triggers.install()

"""Writing every derived row again from the ledger."""

from collections.abc import Callable, Iterable
from typing import Any
from uuid import UUID

from django.apps import apps
from django.db import connection, transaction

from frame.phrases import phrase
from frame.refusals import Refused
from ledger import projections, store
from ledger.events import Recorded
from ledger.feed import triggers
from ledger.jobs import Progress
from ledger.models import Derived, Stream
from ledger.progress import part_of
from ledger.verification import check_chains

Reader = Callable[[UUID], Iterable[Recorded]]

# The share of the time, in percent, that checking the chains takes.
_CHAINS = 15

_readers: list[Reader] = [store.read]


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
    for done, stream in enumerate(streams, 1):
        events += _project_again(stream, models)
        projecting(done, len(streams))
    for model in models:
        model._default_manager.exclude(stream__in=Stream.objects.values("id")).delete()
    return {"streams": len(streams), "events": events}


def _project_again(stream: UUID, models: list[type[Derived]]) -> int:
    # Read before the lock is taken, so that a table that waits for SQLite finds it free at times.
    length, events = store.length_of(stream), list(_readers[0](stream))
    with transaction.atomic(), connection.cursor() as cursor:
        store.lock([stream])
        if store.length_of(stream) != length:
            length, events = store.length_of(stream), list(_readers[0](stream))
        stored_id = Stream._meta.pk.get_db_prep_value(stream, connection)
        for model in models:
            # In SQL: the ORM would take longer to build each of these than to run it.
            table = connection.ops.quote_name(model._meta.db_table)
            cursor.execute(f"DELETE FROM {table} WHERE stream = %s", [stored_id])
        projections.project(stream, events)
    return length


def _create_dropped_tables(models: list[type[Derived]]) -> None:
    tables = connection.introspection.table_names()
    if dropped := [model for model in models if model._meta.db_table not in tables]:
        with connection.schema_editor() as editor:
            for model in dropped:
                editor.create_model(model)
        triggers.install()

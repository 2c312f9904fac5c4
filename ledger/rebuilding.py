"""Writing every derived row again from the ledger."""

from typing import Any

from django.apps import apps
from django.db import connection, transaction

from frame.phrases import phrase
from frame.refusals import Refused
from ledger import projections, store
from ledger.jobs import Progress
from ledger.models import Derived, Stream
from ledger.verification import check_chains


def derived_models() -> list[type[Derived]]:
    return [model for model in apps.get_models() if issubclass(model, Derived)]


def rebuild(progress: Progress) -> dict[str, Any]:
    """One stream a transaction, so that play goes on meanwhile and no page sees half a stream."""
    if damage := next(check_chains(), None):
        cause = phrase("The ledger is damaged, so nothing was rebuilt. %(how)s", how=damage.told())
        raise Refused("damaged", cause)
    models = derived_models()
    _create_dropped_tables(models)
    streams = list(Stream.objects.order_by("id").values_list("id", flat=True))
    events = 0
    for done, stream in enumerate(streams, 1):
        with transaction.atomic():
            store.lock([stream])
            for model in models:
                model._default_manager.filter(stream=stream).delete()
            projections.project(stream, store.read(stream))
            events += store.length_of(stream)
        progress(done, len(streams))
    for model in models:
        model._default_manager.exclude(stream__in=Stream.objects.values("id")).delete()
    return {"streams": len(streams), "events": events}


def _create_dropped_tables(models: list[type[Derived]]) -> None:
    tables = connection.introspection.table_names()
    for model in models:
        if model._meta.db_table not in tables:
            with connection.schema_editor() as editor:
                editor.create_model(model)

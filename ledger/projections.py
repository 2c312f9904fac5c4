"""Projectors: each reads one stream's events and writes that stream's derived rows."""

from collections.abc import Callable, Iterable
from uuid import UUID

from ledger.events import Recorded, stream_kind

Projector = Callable[[UUID, Recorded], None]

_PROJECTORS: dict[str, list[Projector]] = {}


def register_projector(kind: str, projector: Projector) -> None:
    if projector not in _PROJECTORS.setdefault(kind, []):
        _PROJECTORS[kind].append(projector)


def project(stream: UUID, events: Iterable[Recorded]) -> None:
    for event in events:
        for projector in _PROJECTORS.get(stream_kind(event.fact), ()):
            projector(stream, event)

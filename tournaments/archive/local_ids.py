"""Projectors see an imported tournament's events with local ids in place of the archive's.

Whatever people, club, units or notes an archive names, its derived rows can then refer to nothing
that was here before. The stored events stay as they came.
"""

from collections.abc import Iterator
from typing import Any
from uuid import UUID, uuid5

from msgspec import Struct
from msgspec.structs import asdict, replace

from ledger.events import Recorded

# These lead back into the ledger, so they stay, and an import checks that they are new here.
STREAM_FIELDS = ("tournament", "match", "matches")
_KEPT = (*STREAM_FIELDS, "hand")


def local_id(tournament: UUID, given: UUID) -> UUID:
    return uuid5(tournament, str(given))


def with_local_ids(tournament: UUID, event: Recorded, public: bool) -> Recorded:
    """This site decides whether it is public, and rates no seat."""
    settled = {"public": public, "rated": False}

    def changed(value: Any, field: str = "") -> Any:
        if field in settled:
            return settled[field]
        if isinstance(value, Struct):
            return replace(value, **{name: changed(v, name) for name, v in asdict(value).items()})
        if isinstance(value, list):
            return [changed(item, field) for item in value]
        if isinstance(value, UUID) and field not in _KEPT:
            return local_id(tournament, value)
        return value

    return event._replace(fact=changed(event.fact))


def ids_in(value: object, field: str = "") -> Iterator[tuple[str, UUID]]:
    """Each id in a fact, with the name of its field."""
    if isinstance(value, UUID):
        yield field, value
    elif isinstance(value, Struct):
        for name, inner in asdict(value).items():
            yield from ids_in(inner, name)
    elif isinstance(value, list):
        for item in value:
            yield from ids_in(item, field)

"""Facts, the typed form of an event's payload, and how they are written and read back."""

from datetime import datetime
from typing import Any, ClassVar, NamedTuple, NoReturn

import msgspec

from frame.phrases import phrase, quoted
from frame.refusals import Refused
from ledger.chain import EventRow

_FACTS: dict[str, type["Fact"]] = {}


class Fact(msgspec.Struct, frozen=True):
    # Stored, so never renamed. The part before the dot is the kind of stream.
    type: ClassVar[str]
    version: ClassVar[int] = 1

    def __init_subclass__(cls) -> None:
        if _FACTS.setdefault(cls.type, cls) is not cls:
            raise ValueError(f"two facts have the type {cls.type}")

    @classmethod
    def upcast(cls, version: int, payload: dict[str, Any]) -> dict[str, Any]:
        """The payload of `version` in the form of the next. Needed once `version` is raised."""
        raise NotImplementedError(cls.type)


class Recorded(NamedTuple):
    seq: int
    fact: Fact
    actor: str
    time: datetime
    hash: str


def stream_kind(fact: Fact) -> str:
    return fact.type.partition(".")[0]


def payload_of(fact: Fact) -> str:
    payload = msgspec.json.encode(fact)
    _WITHOUT_FLOATS.decode(payload)
    return payload.decode()


def decode(row: EventRow) -> Recorded:
    fact = _FACTS.get(row.type)
    if fact is None or row.version > fact.version:
        cause = phrase(
            "The event “%(type)s”, version %(version)s, was written by a newer Paiju.",
            type=quoted(row.type),
            version=row.version,
        )
        raise Refused("newer_event", cause)
    if row.version == fact.version:
        value = msgspec.json.decode(row.payload, type=fact)
    else:
        payload = msgspec.json.decode(row.payload)
        for version in range(row.version, fact.version):
            payload = fact.upcast(version, payload)
        value = msgspec.convert(payload, fact)
    return Recorded(row.seq, value, row.actor, datetime.fromisoformat(row.time), row.hash)


def _no_float(text: str) -> NoReturn:
    raise RuntimeError(f"a payload may not hold the float {text}")


_WITHOUT_FLOATS = msgspec.json.Decoder(float_hook=_no_float)

"""Running a command against the ledger, and reading a stream."""

import re
import uuid
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from uuid import UUID

import msgspec
from django.db import connections, transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from frame.phrases import Phrase, phrase
from frame.previews import Preview
from frame.refusals import Refused
from ledger import projections, sql
from ledger.chain import GENESIS, EventRow, hash_of
from ledger.events import Fact, Recorded, decode, payload_of, stream_kind
from ledger.models import StoredEvent, Stream
from ledger.transactions import atomic_sharing_commit

SYSTEM = "system"
# The actor of what an online table records. It has no rights of its own.
SERVER = "server"

_KEY = re.compile(r"[!-~]{1,128}")
_CHUNK = 2000

_COLUMNS = ", ".join(EventRow._fields[1:])
_READ = f"SELECT {_COLUMNS} FROM ledger_event WHERE stream = %s AND seq >= %s ORDER BY seq LIMIT %s"
_APPEND = f"INSERT INTO ledger_event (stream, {_COLUMNS}) VALUES (%s{', %s' * 8})"
_END = "SELECT length, head FROM ledger_stream WHERE id = %s"
_MOVE_END = """INSERT INTO ledger_stream (id, length, head) VALUES (%s, %s, %s)
    ON CONFLICT (id) DO UPDATE SET length = excluded.length, head = excluded.head"""
_RECEIPT = "SELECT request, answer FROM ledger_receipt WHERE stream = %s AND key = %s"
_END_AND_RECEIPT = """SELECT length, head, request, answer FROM (SELECT 1) AS one
    LEFT JOIN ledger_stream ON id = %s LEFT JOIN ledger_receipt ON stream = %s AND key = %s"""
_KEEP_RECEIPT = "INSERT INTO ledger_receipt (stream, key, request, answer) VALUES (%s, %s, %s, %s)"

Answer = dict[str, Any]
ParentFinder = Callable[[UUID], UUID | None]

# Given what a command is about to append to a stream, it refuses, or gives what is to be appended.
Guard = Callable[["Ledger", UUID, list[Fact]], list[Fact]]

_parent_finders: list[ParentFinder] = []
_guards: dict[str, Guard] = {}


class StreamEnd(NamedTuple):
    length: int
    # The last event's hash.
    head: str


EMPTY = StreamEnd(0, GENESIS)


def new_key() -> str:
    return uuid.uuid4().hex


class Precondition:
    """Whether a request is still current. It is asked once, before the request's first write."""

    def __init__(self, check: Callable[[], bool] | None = None) -> None:
        self._check = check

    def holds(self) -> bool:
        if self._check and self._check():
            self._check = None
        return self._check is None


@dataclass(frozen=True)
class CommandContext:
    """A command's actor, its idempotency key, and the stream length that the caller last saw."""

    actor: str
    key: str = field(default_factory=new_key)
    expected: int | None = None
    # The token of the consequences that the caller has seen and accepts.
    accepts: str = ""
    # Checked under the lock, unless the request has been answered before.
    precondition: Precondition = field(default_factory=Precondition, compare=False)
    # What the caller sent, where the command's arguments also hold what was stored at the time.
    sent: object = None
    # Whom its events name, if not the actor: an official who is signed in while using a link.
    author: str | None = None

    def stream_id(self, kind: str) -> UUID:
        """The id of a stream that this command creates. A retry gets the same one."""
        return uuid.uuid5(uuid.NAMESPACE_OID, ascii((kind, self.actor, self.key)))


class Conflict(Refused):
    """The request is stale, or reuses an idempotency key."""

    def __init__(self, code: str, cause: Phrase, length: int) -> None:
        super().__init__(code, cause)
        self.length = length


class Ledger:
    """The streams that one command holds locked."""

    def __init__(self, ctx: CommandContext, locked: set[UUID], ends: dict[UUID, StreamEnd]) -> None:
        self._ctx = ctx
        self._locked = locked
        self._ends = ends
        self.preview = Preview()

    def include(self, children: Iterable[UUID]) -> None:
        """Streams whose parent the command holds, and which so need no lock of their own."""
        self._locked.update(children)

    @property
    def actor(self) -> str:
        return self._ctx.actor

    def length(self, stream: UUID) -> int:
        return self.end(stream).length

    def head(self, stream: UUID) -> str:
        return self.end(stream).head

    def new_stream(self) -> UUID:
        """Nobody else knows its id yet, so it needs no lock."""
        stream = uuid.uuid4()
        self._locked.add(stream)
        self._ends[stream] = EMPTY
        return stream

    def append(self, stream: UUID, *facts: Fact) -> None:
        self.record(stream, facts)

    def record(self, stream: UUID, facts: Iterable[Fact]) -> list[Recorded]:
        """As `append`, for a caller that goes on with the events as they were stored."""
        if (facts := list(facts)) and (guard := _guards.get(stream_kind(facts[0]))):
            facts = guard(self, stream, facts)
        length, head = self.end(stream)
        time = timezone.now().strftime("%Y-%m-%dT%H:%M:%S.%fZ")
        actor, key = self._ctx.author or self._ctx.actor, self._ctx.key
        rows = []
        for seq, fact in enumerate(facts, length + 1):
            row = EventRow(
                str(stream), seq, fact.type, fact.version, payload_of(fact), actor, time, key
            )
            head = hash_of(row, head)
            rows.append(row._replace(hash=head))
        if not rows:
            return []
        _store(stream, rows)
        self._ends[stream] = StreamEnd(length + len(rows), head)
        # Projectors get what was stored, as they will in a rebuild.
        recorded = [*map(decode, rows)]
        projections.project(stream, recorded)
        return recorded

    def end(self, stream: UUID) -> StreamEnd:
        if stream not in self._locked:
            raise RuntimeError(f"the command did not lock stream {stream}")
        if stream not in self._ends:
            self._ends[stream] = end_of(stream)
        return self._ends[stream]


def execute(
    ctx: CommandContext,
    stream: UUID,
    request: object,
    decide: Callable[[Ledger], Answer | None],
    also: Iterable[UUID] = (),
    shares_commit: bool = False,
    keeps_receipt: bool = True,
) -> Answer:
    """Run `decide` once for this key, with `stream` and `also` locked, in one transaction.

    `request` is whatever tells this command and its arguments from another. See
    `atomic_sharing_commit` for which commands may share their commit. One that nobody can send
    again, such as a timer's, need keep no receipt.
    """
    if not _KEY.fullmatch(ctx.key):
        cause = phrase("An idempotency key is 1 to 128 ASCII characters, without spaces.")
        raise Refused("bad_key", cause)
    asked = msgspec.json.encode([ctx.actor, ctx.expected, ctx.sent or request], order="sorted")
    digest = salted_hmac("ledger.receipt", asked, algorithm="sha256").hexdigest()
    with atomic_sharing_commit() if shares_commit else transaction.atomic():
        streams = {stream, *also}
        lock(streams)
        [(length, head, first_request, first_answer)] = sql.run(
            _END_AND_RECEIPT, stream, stream, ctx.key
        )
        length = length or 0
        ledger = Ledger(ctx, streams, {stream: StreamEnd(length, head or GENESIS)})
        if first_request is not None:
            if first_request != digest:
                cause = phrase("This request was sent before with other content. Send it again.")
                raise Conflict("key_reused", cause, length)
            return msgspec.json.decode(first_answer, type=Answer)
        if ctx.expected not in (None, length) or not ctx.precondition.holds():
            raise stale(length)
        answer = msgspec.json.encode({**(decide(ledger) or {}), "seq": ledger.length(stream)})
        ledger.preview.require(ctx.accepts)
        if keeps_receipt:
            sql.run(_KEEP_RECEIPT, stream, ctx.key, digest, answer.decode())
        return msgspec.json.decode(answer, type=Answer)


def _store(stream: UUID, rows: list[EventRow]) -> None:
    values, end = [(stream, *row[1:]) for row in rows], (stream, rows[-1].seq, rows[-1].hash)
    if len(rows) == 1 and connections["default"].vendor == "postgresql":
        # Each statement is a round trip.
        sql.run(f"WITH appended AS ({_APPEND}) {_MOVE_END}", *values[0], *end)
    else:
        sql.run_for_each(_APPEND, values)
        sql.run(_MOVE_END, *end)


def stale(length: int) -> Conflict:
    cause = phrase("Something was recorded in the meantime. Check what stands now, and try again.")
    return Conflict("stale", cause, length)


def register_parent_finder(finder: ParentFinder) -> None:
    """It gives the stream that another belongs to, as a match does to its tournament."""
    _parent_finders[:] = [finder]


def register_guard(kind: str, guard: Guard) -> None:
    """For a rule that must hold of a kind of stream, whichever command writes to it."""
    _guards[kind] = guard


def lock(streams: Iterable[UUID]) -> None:
    """Hold the streams until the transaction ends. On SQLite it already holds them all.

    Each one's parent is held too, shared. So whoever locks a parent holds all of its children.
    """
    if connections["default"].vendor != "postgresql":
        return
    own = set(streams)
    parents = {each: found for each in own for find in _parent_finders if (found := find(each))}
    # Children last, and in id order, so that two commands never wait for each other.
    ordered = sorted(own | {*parents.values()}, key=lambda each: (each in parents, each))
    calls = [f"pg_advisory_xact_lock{'' if each in own else '_shared'}(%s)" for each in ordered]
    if calls:
        # PostgreSQL calls them from left to right.
        sql.run(f"SELECT {', '.join(calls)}", *(each.int >> 65 for each in ordered))


def lock_people(club: UUID, to_merge: bool = False) -> None:
    """Keep who is who in a club as it is, until the transaction ends. Take it after the streams."""
    if connections["default"].vendor == "postgresql":
        mode = "" if to_merge else "_shared"
        # Streams' keys are never negative.
        sql.run(f"SELECT pg_advisory_xact_lock{mode}(%s)", ~(club.int >> 65))


def length_of(stream: UUID) -> int:
    return end_of(stream).length


def read(stream: UUID, start: int = 1) -> Iterator[Recorded]:
    """In short queries, so that a long stream is never in memory whole."""
    name = str(stream)
    while True:
        rows = [EventRow(name, *values) for values in sql.run(_READ, stream, start, _CHUNK)]
        yield from map(decode, rows)
        if len(rows) < _CHUNK:
            return
        start = rows[-1].seq + 1


def read_at_once(stream: UUID, start: int = 1) -> list[Recorded]:
    """In one query, so that no restore can come between its parts."""
    name = str(stream)
    return [decode(EventRow(name, *values)) for values in sql.run(_READ, stream, start, 2**31)]


def read_one(stream: UUID, seq: int) -> Recorded:
    values = StoredEvent.objects.values_list(*EventRow._fields[1:]).get(stream=stream, seq=seq)
    return decode(EventRow(str(stream), *values))


def heads_of(streams: Iterable[UUID]) -> dict[UUID, str]:
    return dict(Stream.objects.filter(id__in=streams).order_by("id").values_list("id", "head"))


def has_answered(ctx: CommandContext, stream: UUID) -> bool:
    """Whether this is a retry, so that a command can skip slow work before its lock."""
    return bool(_KEY.fullmatch(ctx.key) and sql.run(_RECEIPT, stream, ctx.key))


def end_of(stream: UUID) -> StreamEnd:
    found = sql.run(_END, stream)
    return StreamEnd(*found[0]) if found else EMPTY

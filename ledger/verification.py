"""Checking the ledger: first its chains, then whatever each app can work out again."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any, NamedTuple
from uuid import UUID

from django.db import DatabaseError, connection

from frame.outages import outage_of
from frame.phrases import Phrase, phrase, quoted
from frame.refusals import Refused
from ledger import store
from ledger.chain import GENESIS, EventRow, hash_of
from ledger.events import Recorded, stream_kind
from ledger.jobs import Progress
from ledger.models import Stream
from ledger.progress import part_of, quietly

_COLUMNS = ", ".join(f'"{name}"' for name in EventRow._fields)
_CHUNK = 2000
# The share of the time, in percent, that checking the chains takes.
_CHAINS = 30


class Finding(NamedTuple):
    stream: str
    seq: int
    cause: Phrase
    # False where the bytes are sound and only today's rules or algorithm differ.
    damage: bool = True
    # Nothing differs at all: it names something that was decided by hand.
    is_remark: bool = False

    def told(self) -> Phrase:
        return phrase(
            "Stream %(stream)s, event %(seq)s: %(cause)s",
            stream=self.stream,
            seq=self.seq,
            cause=self.cause,
        )


class Report(NamedTuple):
    streams: int
    events: int
    findings: list[Finding]
    remarks: Sequence[Finding] = ()

    @property
    def sound(self) -> bool:
        return not any(finding.damage for finding in self.findings)

    def summary(self) -> Phrase:
        if self.sound:
            return phrase(
                "The ledger is sound: %(events)s events in %(streams)s streams.",
                events=self.events,
                streams=self.streams,
            )
        return phrase("The ledger is damaged. Restore it from a copy made before the damage.")


Auditor = Callable[[str, Sequence[Recorded]], Iterable[Finding]]

_AUDITORS: dict[str, list[Auditor]] = {}


def register_auditor(kind: str, auditor: Auditor) -> None:
    if auditor not in _AUDITORS.setdefault(kind, []):
        _AUDITORS[kind].append(auditor)


def verify(progress: Progress) -> Report:
    findings = list(check_chains(part_of(progress, 0, _CHAINS)))
    damaged = {finding.stream for finding in findings}
    ends, auditing = _ends(), part_of(progress, _CHAINS, 100)
    for done, stored_id in enumerate(ends, 1):
        if (stream := _id_text(stored_id)) not in damaged:
            # An auditor may read another stream, whose damage has been named already.
            with _skipping_unreadable() if damaged else nullcontext():
                findings += _audit(stream)
        auditing(done, len(ends))
    events = _query("SELECT COUNT(*) FROM ledger_event")[0][0]
    remarks = [each for each in findings if each.is_remark]
    return Report(len(ends), events, [each for each in findings if not each.is_remark], remarks)


def is_intact(stream: UUID) -> bool:
    """Whether the stream is there, with an unbroken chain."""
    stored_id = Stream._meta.pk.get_db_prep_value(stream, connection)
    ends = list(_ends(stored_id).values())
    return bool(ends) and _first_break(stored_id, ends[0]) is None


def check_chains(progress: Progress = quietly) -> Iterator[Finding]:
    """The first break in each stream. It reads raw values, since damaged ones may not decode."""
    # Events first: a stream that begins between the two queries then shows only its end.
    with_events = [row[0] for row in _query("SELECT DISTINCT stream FROM ledger_event")]
    # Before the ends, which an import fills as it empties these.
    staged = {row[0] for row in _query("SELECT id FROM ledger_stagedstream")}
    ends = _ends()
    streams = sorted({*with_events} - staged | {*ends}, key=str)
    for done, stored_id in enumerate(streams, 1):
        if finding := _first_break(stored_id, ends.get(stored_id)):
            yield finding
        progress(done, len(streams))
    # A row that can't be read at all was named above.
    with _skipping_unreadable():
        yield from _misfiled_rows()


def _first_break(stored_id: object, end: tuple[Any, Any] | None) -> Finding | None:
    stream = _id_text(stored_id)
    length, head = end or (0, GENESIS)
    seq, previous = 0, GENESIS
    for seq, row in enumerate(_rows(stored_id), 1):
        if row is None:
            return Finding(stream, seq, phrase("the database can't read the event."))
        if row.seq != seq:
            return Finding(stream, seq, phrase("the event is missing."))
        if not _is_sealed(row, previous):
            return Finding(stream, seq, phrase("the event does not match its hash."))
        previous = row.hash
        if seq == length and previous != head:
            return Finding(stream, seq, phrase("the stream's recorded head is another event."))
    if type(length) is not int or seq < length:
        return Finding(stream, seq + 1, phrase("the event is missing."))
    # Appends go on during the check, so a longer stream is held against its end as it is now.
    if seq > length and seq > _ends(stored_id).get(stored_id, (0,))[0]:
        return Finding(stream, length + 1, phrase("the event lies past the stream's recorded end."))
    return None


def _is_sealed(row: EventRow, previous: str) -> bool:
    try:
        return hash_of(row, previous) == row.hash
    except (TypeError, UnicodeError):
        return False


def _misfiled_rows() -> Iterator[Finding]:
    """SQLite answers for `stream` and `seq` from its index, which hides a change to the row."""
    if connection.vendor != "sqlite":
        return
    for (problem,) in _query("PRAGMA integrity_check(ledger_event)"):
        if not re.match(r"row \d+ missing from index", problem):
            continue
        for stored_id, seq in _query(
            """SELECT stream, seq FROM ledger_event INDEXED BY sqlite_autoindex_ledger_event_1
               EXCEPT SELECT stream, seq FROM ledger_event NOT INDEXED"""
        ):
            yield Finding(_id_text(stored_id), seq, phrase("the event does not match its hash."))
        return


def _audit(stream: str) -> Iterable[Finding]:
    events: list[Recorded] = []
    try:
        events.extend(store.read(UUID(stream)))
    except Refused as refusal:
        return [Finding(stream, len(events) + 1, refusal.cause, damage=False)]
    auditors = _AUDITORS.get(stream_kind(events[0].fact), ())
    return (finding for auditor in auditors for finding in auditor(stream, events))


def _ends(stored_id: object = None) -> dict[object, tuple[Any, Any]]:
    sql = "SELECT id, length, head FROM ledger_stream"
    rows = _query(sql) if stored_id is None else _query(f"{sql} WHERE id = %s", stored_id)
    return {row[0]: row[1:] for row in rows}


def _rows(stored_id: object) -> Iterator[EventRow | None]:
    """A None, last, stands for a row that the database can't read."""
    sql = (
        f"SELECT {_COLUMNS} FROM ledger_event WHERE stream = %s AND seq > %s ORDER BY seq LIMIT %s"
    )
    stream, after, size = _id_text(stored_id), -1, _CHUNK
    while True:
        try:
            chunk = _query(sql, stored_id, after, size)
        except DatabaseError as error:
            if not _is_unreadable(error):
                raise
            if size == 1:
                yield None
                return
            size = 1
            continue
        if not chunk:
            return
        yield from (EventRow(stream, *values[1:]) for values in chunk)
        after = chunk[-1][1]


def _is_unreadable(error: DatabaseError) -> bool:
    """A database that is away, or a query that was cancelled, says nothing about the ledger."""
    if connection.vendor == "sqlite":
        return outage_of(error) is None
    # PostgreSQL's classes for corruption and for a value that can't be decoded.
    return (getattr(error.__cause__, "sqlstate", None) or "").startswith(("XX", "22"))


@contextmanager
def _skipping_unreadable() -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        if not _is_unreadable(error):
            raise


def _id_text(stored_id: object) -> str:
    if isinstance(stored_id, str) and re.fullmatch("[0-9a-f]{32}", stored_id):
        return str(UUID(stored_id))
    return quoted(str(stored_id))


def _query(sql: str, *values: Any) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor, _any_bytes():
        cursor.execute(sql, values)
        return list(cursor.fetchall())


@contextmanager
def _any_bytes() -> Iterator[None]:
    if connection.vendor != "sqlite":
        yield
        return
    connection.connection.text_factory = _text_or_bytes
    try:
        yield
    finally:
        connection.connection.text_factory = str


def _text_or_bytes(stored: bytes) -> str | bytes:
    try:
        return stored.decode()
    except UnicodeDecodeError:
        return stored

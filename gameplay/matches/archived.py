"""The matches in a tournament's archive, read with no database.

Only `paiju verify` proves an archive. Here each match becomes a record, to be judged as any other.
"""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple
from uuid import UUID

import msgspec

from frame import zipfiles
from frame.phrases import phrase
from frame.refusals import Refused
from gameplay import events
from gameplay.matches.fold import fold_hands, record_events
from gameplay.rules.protocol import Event, Rules
from gameplay.rules.record import Heading, write_record
from gameplay.rules.registry import rules_for
from ledger.archives import ArchiveFile
from ledger.chain import GENESIS, EventRow, hash_of
from ledger.events import Recorded, decode


class _Words(msgspec.Struct):
    title: str
    people: dict[UUID, str]


class _Manifest(msgspec.Struct):
    words: _Words


class ArchivedMatch(NamedTuple):
    stream: UUID
    # The tournament's.
    title: str
    round: int
    table: int
    rules: Rules
    players: list[str]
    # What stands after every correction.
    events: list[Event]
    # As the recorded verdicts have them.
    totals: list[int]
    by_totals: bool

    def record(self) -> bytes:
        lines = write_record(self.rules, self.players, self.events, Heading(self.title))
        return "".join(lines).encode()


def is_archive(data: bytes) -> bool:
    return data.startswith(zipfiles.SIGNATURE)


def archived_matches(data: bytes) -> Iterator[ArchivedMatch]:
    """One at a time, in the file's order. Cancelled matches, and any with no hand, are left out."""
    archive = ArchiveFile(data)
    words = archive.manifest_as(_Manifest).words
    for stream in archive.streams:
        rows = archive.rows(stream)
        first = next(rows, None)
        if first is None or first.type != events.MatchOpened.type:
            continue
        try:
            match = _match(stream, words, list(_unbroken(chain([first], rows))))
        except (msgspec.MsgspecError, LookupError, RecursionError, ValueError):
            raise _damaged() from None
        if match:
            yield match


def _unbroken(rows: Iterator[EventRow]) -> Iterator[Recorded]:
    previous = GENESIS
    for row in rows:
        if hash_of(row, previous) != row.hash:
            raise _damaged()
        previous = row.hash
        yield decode(row)


def _match(stream: UUID, words: _Words, recorded: list[Recorded]) -> ArchivedMatch | None:
    opened = recorded[0].fact
    assert isinstance(opened, events.MatchOpened)
    seats, by_totals = opened.seats, False
    for event in recorded:
        match event.fact:
            case events.MatchCancelled():
                return None
            case events.SeatsChanged():
                seats = event.fact.seats
            case events.TotalsEntered():
                by_totals = True
            case (
                events.HandBegun() | events.HandVoided() | events.HandReplaced(_, {"type": "deal"})
            ):
                by_totals = False
    hands = fold_hands(recorded).values()
    if not hands:
        return None
    deltas = [hand.verdict.deltas for hand in hands if hand.verdict]
    return ArchivedMatch(
        stream=stream,
        title=words.title,
        round=opened.round or 0,
        table=opened.table or 0,
        rules=rules_for(opened.game, opened.options, len(seats)),
        players=[words.people.get(seat.person, "") for seat in seats],
        events=list(record_events(hands)),
        totals=[sum(each[seat] for each in deltas) for seat in range(len(seats))],
        by_totals=by_totals,
    )


def _damaged() -> Refused:
    return Refused("bad_archive", phrase("The archive is damaged, or has been tampered with."))

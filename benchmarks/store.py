"""Appending and reading, against the `eventsourcing` library at the same durability.

Both sides take the same moves from objects to committed rows, and from rows back to objects.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from statistics import median
from time import perf_counter
from typing import Any
from uuid import UUID, uuid4

from django.conf import settings
from django.db import connection
from eventsourcing import persistence, postgres, sqlite
from eventsourcing.domain import DomainEvent

from benchmarks.scratch import Rows, on_both_databases
from benchmarks.timing import timed
from gameplay.rules.registry import DEFAULT_GAME, rules_for
from gameplay.rules.simulation import simulate_hands
from ledger.events import Fact

PAIRS = 15
APPENDS = 100
HANDS_READ = 40


class Played(Fact, frozen=True):
    """A move, in a kind of stream that has no projector."""

    type = "benchmark.played"
    hand: UUID
    move: dict[str, Any]


@dataclass(frozen=True)
class TheirPlayed(DomainEvent):
    hand: UUID
    move: dict[str, Any]


def their_store() -> persistence.EventStore[UUID]:
    config = settings.DATABASES["default"]
    recorder: sqlite.SQLiteApplicationRecorder | postgres.PostgresApplicationRecorder
    if connection.vendor == "sqlite":
        datastore = sqlite.SQLiteDatastore(str(settings.DATA / "theirs.sqlite3"), pool_size=1)
        with datastore.get_connection(commit=True) as theirs:
            for pragma in config["OPTIONS"]["init_command"].split(";"):
                theirs.cursor().execute(pragma)
        recorder = sqlite.SQLiteApplicationRecorder(datastore)
    else:
        where = (config[key] for key in ("NAME", "HOST", "PORT", "USER", "PASSWORD"))
        recorder = postgres.PostgresApplicationRecorder(postgres.PostgresDatastore(*where))
    recorder.create_table()
    transcoder = persistence.JSONTranscoder()
    transcoder.register(persistence.UUIDAsHex())
    transcoder.register(persistence.DatetimeAsISO())
    return persistence.EventStore(persistence.Mapper(transcoder), recorder)


def measure() -> Rows:
    from ledger import store

    theirs, hand = their_store(), uuid4()
    hands = simulate_hands(rules_for(DEFAULT_GAME.id, {}, 4), HANDS_READ, "bench")
    moves = [dict(move) for each in hands for move in each]

    def our_append(stream: UUID, length: int, some: list[dict[str, Any]]) -> None:
        facts = [Played(hand, move) for move in some]
        ctx = store.CommandContext(store.SYSTEM, expected=length)
        store.execute(ctx, stream, some, lambda ledger: ledger.append(stream, *facts))

    def their_append(stream: UUID, length: int, some: list[dict[str, Any]]) -> None:
        numbered = enumerate(some, length + 1)
        theirs.put([TheirPlayed(stream, n, datetime.now(UTC), hand, move) for n, move in numbered])

    def one_by_one(append: Callable[[UUID, int, list[dict[str, Any]]], None]) -> None:
        stream = uuid4()
        for length, move in enumerate(moves[:APPENDS]):
            append(stream, length, [move])

    long = uuid4()
    our_append(long, 0, moves)
    their_append(long, 0, moves)
    appending = _compared(lambda: one_by_one(our_append), lambda: one_by_one(their_append), APPENDS)
    reading = _compared(lambda: list(store.read(long)), lambda: list(theirs.get(long)), len(moves))
    return [
        ["Appending, one event a commit", *appending, "0.5"],
        [f"Reading and decoding {len(moves):,} events", *reading, "1.5"],
    ]


def _compared(ours: Callable[[], object], theirs: Callable[[], object], events: int) -> list[str]:
    pairs = [[events / timed(f, perf_counter) for f in (ours, theirs)] for _ in range(PAIRS)]
    rates = [f"{median(side):,.0f}" for side in zip(*pairs, strict=True)]
    return [*rates, f"{median(a / b for a, b in pairs):.2f}"]


if __name__ == "__main__":
    on_both_databases(["Work", "Paiju, a second", "eventsourcing", "Ratio", "Target"], measure)

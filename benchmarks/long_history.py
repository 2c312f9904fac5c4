"""Years of a club's play, made quickly: a few matches of the bots', copied to other players."""

import random
from datetime import timedelta
from uuid import UUID, uuid4

from django.db import connection, transaction
from msgspec.structs import replace

from benchmarks.sample_data import new_club
from gameplay import events
from gameplay.club_tables.commands import start_table
from gameplay.matches import commands
from gameplay.rules.record import write_record
from gameplay.rules.registry import DEFAULT_GAME, rules_for
from gameplay.rules.simulation import as_observed, simulate_hands
from ledger import store
from ledger.chain import GENESIS, EventRow, hash_of
from ledger.events import Fact, payload_of
from ledger.models import Receipt, StoredEvent, Stream
from ledger.rebuilding import derived_models
from ledger.store import SYSTEM, CommandContext
from paiju.backups.tables import DatabaseTable

MEMBERS = 200
SEATS = 4
HANDS = 8
ORIGINALS = 10


class History:
    def __init__(self) -> None:
        self._chance = random.Random(0)
        self._club, self._people = new_club(MEMBERS)
        self._originals = [self._play(str(seed)) for seed in range(ORIGINALS)]
        self.events = StoredEvent.objects.count()

    def grow_to(self, size: int) -> None:
        """It leaves the derived tables empty, so that a rebuild of any size starts alike."""
        with transaction.atomic():
            while self.events < size:
                self._write(self._copy(self._chance.choice(self._originals)))
            for model in derived_models():
                model._default_manager.all().delete()
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                # As the server's own vacuuming would have, over the years.
                cursor.execute("ANALYZE ledger_event, ledger_receipt, ledger_stream")

    def _play(self, seed: str) -> list[Fact]:
        """Recorded as a scorer sees it: face-up cards, and the hands at the end."""
        seated, rules = self._people[:SEATS], rules_for(DEFAULT_GAME.id, {}, SEATS)
        started = start_table(
            CommandContext(SYSTEM), self._club, DEFAULT_GAME.id, seated, hands=HANDS
        )
        match = UUID(started["id"])
        hands = simulate_hands(rules, HANDS, seed)
        moves = [move for hand in hands for move in as_observed(rules, hand)]
        record = "".join(write_record(rules, [""] * SEATS, moves))
        commands.upload_record(CommandContext(SYSTEM), match, record.encode())
        commands.confirm_match(CommandContext(SYSTEM), match)
        return [event.fact for event in store.read(match)]

    def _copy(self, original: list[Fact]) -> list[Fact]:
        opened, *rest = original
        assert isinstance(opened, events.MatchOpened)
        seats = [events.Seat(each, True) for each in self._chance.sample(self._people, SEATS)]
        played_at = opened.played_at - timedelta(hours=self._chance.randrange(20_000))
        ids = {fact.hand: uuid4() for fact in rest if isinstance(fact, events.HandBegun)}
        return [
            replace(opened, seats=seats, played_at=played_at),
            *(replace(f, hand=ids[f.hand]) if hasattr(f, "hand") else f for f in rest),
        ]

    def _write(self, facts: list[Fact]) -> None:
        """Each event has a key and a receipt of its own, as when a phone sends it."""
        stream, actor, head = str(uuid4()), f"link:{uuid4()}", GENESIS
        rows, receipts = [], []
        for seq, fact in enumerate(facts, 1):
            time = f"2026-01-01T09:{seq // 60 % 60:02}:{seq % 60:02}.{self.events % 10**6:06}Z"
            key = store.new_key()
            row = EventRow(stream, seq, fact.type, fact.version, payload_of(fact), actor, time, key)
            head = hash_of(row, head)
            rows.append(row._replace(hash=head)._asdict())
            request, answer = self._chance.randbytes(32).hex(), f'{{"seq":{seq}}}'
            receipts.append({"stream": stream, "key": key, "request": request, "answer": answer})
            self.events += 1
        for table, written in (
            (DatabaseTable(StoredEvent), rows),
            (DatabaseTable(Receipt), receipts),
        ):
            table.insert([each[column] for column in table.columns] for each in written)
        Stream.objects.create(id=stream, length=len(facts), head=head)

"""`paiju verify` repeats every online deal, even where a forger has hashed the chain again."""

import json
import sqlite3
from contextlib import closing
from itertools import count
from uuid import UUID

import pytest
from django.conf import settings

from gameplay.rules.fair_deals import commitment_to
from ledger.chain import GENESIS, EventRow, hash_of

OTHER_CARDS = "the cards are not those that the deal's secret gives"
OTHER_SECRET = "the deal's secret is not the one that was committed to"


def play_changpai():
    """Each match has a void hand that was dealt twice, and then one that is played out."""
    from gameplay.matches.commands import void_hand
    from gameplay.online import commands, storage
    from tests.factories import ClubFactory, system
    from tests.gameplay.online.tables import Clock, moves_of, open_table, state_of

    def answer(which):
        def change(table):
            for number, seat in enumerate(table.state.seats):
                if seat.is_asked:
                    table.answer(number, table.state.decision, seat.choices[which])

        clock.now += 6
        commands.change_table(match.stream, change)

    def prepare(table):
        for number in range(4):
            table.prepare(number, commitment_to(table.state.secret), f"c0{number}", True)

    def leave(table):
        for number in range(4):
            table.set_away(number, True)

    with pytest.MonkeyPatch.context() as patch:
        drawn = (f"{number:064x}" for number in count(1))
        patch.setattr(storage, "_new_secret", lambda: next(drawn))
        clock, club, matches = Clock(patch), ClubFactory(), []
        for _ in range(len(FORGERIES)):
            match = open_table(club, "changpai", 4, hands=1, options={"dang": "offered"})
            commands.change_table(match.stream, prepare)
            for _ in range(8):
                answer(-1)
            assert any(move["type"] == "redeal" for move in moves_of(match))
            void_hand(system(), match.stream, state_of(match).hand, "a power cut")
            commands.change_table(match.stream, prepare)
            answer(0)
            # Bots play it out, all at once.
            with pytest.MonkeyPatch.context() as hurried:
                hurried.setattr(settings, "TABLE_PACE", 0)
                clock.now += 6
                commands.change_table(match.stream, leave)
            assert state_of(match).is_over
            matches.append(str(match.stream))
    return matches


def exchange_cards(payload):
    hands = payload["move"]["hands"]
    hands[1], hands[2] = hands[2], hands[1]


def change_a_card(payload):
    first, *rest = payload["move"]["stock"].split()
    at = next(n for n, card in enumerate(rest) if card != first)
    payload["move"]["stock"] = " ".join([rest[at], *rest[:at], first, *rest[at + 1 :]])


def change_secret(payload):
    payload["secret"] = "f" * 64


def change_commitment(payload):
    payload["commitment"] = commitment_to("f" * 64)


def change_contribution(payload):
    payload["contributions"][2] = "c1"


# What is changed, as the text that finds an event, which of those it is, and the change.
FORGERIES = [
    (OTHER_CARDS, [('"type":"deal"', 0, change_a_card)]),
    (OTHER_CARDS, [('"type":"redeal"', 0, exchange_cards)]),
    (OTHER_CARDS, [('"type":"deal"', 1, change_a_card)]),
    (OTHER_CARDS, [('"contributions"', 0, change_contribution)]),
    (OTHER_SECRET, [('"secret"', 1, change_secret)]),
    (OTHER_CARDS, [('"secret"', 0, change_secret), ('"commitment"', 0, change_commitment)]),
]


def forge(database, match, changes):
    stream, columns = UUID(match).hex, ", ".join(f'"{name}"' for name in EventRow._fields[1:])
    query = f"SELECT {columns} FROM ledger_event WHERE stream = ? ORDER BY seq"
    rows = [EventRow(match, *row) for row in database.execute(query, [stream])]
    for text, which, change in changes:
        row = [row for row in rows if text in row.payload][which]
        change(payload := json.loads(row.payload))
        rows[row.seq - 1] = row._replace(payload=json.dumps(payload))
    head = GENESIS
    for row in rows:
        head = hash_of(row, head)
        database.execute(
            "UPDATE ledger_event SET payload = ?, hash = ? WHERE stream = ? AND seq = ?",
            [row.payload, head, stream, row.seq],
        )
    database.execute("UPDATE ledger_stream SET head = ? WHERE id = ?", [head, stream])


def test_it_fails_on_a_changed_card_secret_or_contribution(migrated):
    matches = migrated.fill(play_changpai)
    assert migrated.run("verify").returncode == 0

    with closing(sqlite3.connect(migrated.data / "paiju.sqlite3")) as database, database:
        database.execute("DROP TRIGGER ledger_event_no_update")
        for match, (_, changes) in zip(matches, FORGERIES, strict=True):
            forge(database, match, changes)
    done = migrated.run("verify")

    assert (done.returncode, "does not match its hash" in done.stdout) == (1, False)
    for match, (cause, _) in zip(matches, FORGERIES, strict=True):
        assert any(match in line and cause in line for line in done.stdout.splitlines())

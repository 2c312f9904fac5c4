"""Loading a table beside its match, and storing it in the transaction of its facts."""

import secrets
import threading
import time
from functools import partial
from typing import NamedTuple
from uuid import UUID, uuid4

import msgspec
from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404

from gameplay import events
from gameplay.matches import state as match_state
from gameplay.matches.commands import MOST_HANDS, state_in
from gameplay.matches.state import MatchState
from gameplay.models import Match
from gameplay.online import hooks
from gameplay.online.models import OnlineTable
from gameplay.online.state import TableState
from gameplay.online.table import Surroundings, Table
from ledger import sql
from ledger.feed.topics import topic
from ledger.feed.watcher import players_watcher
from ledger.store import Ledger, StreamEnd

# A table's row, by its match; and a seat's link, by its own id.
TABLE, SEAT_LINK = "online table", "seat link"

_READ = """SELECT state, length, head FROM online_onlinetable
    JOIN ledger_stream ON id = "match" WHERE "match" = %s"""
_WRITE = """INSERT INTO online_onlinetable ("match", club, state, due) VALUES (%s, %s, %s, %s)
    ON CONFLICT ("match") DO UPDATE SET state = excluded.state, due = excluded.due"""
_STATE = msgspec.json.Decoder(TableState)

# The timers look for the tables that are due so often, and sooner if `rescheduled` is set.
LOOK_SECONDS = 0.5
rescheduled = threading.Event()


class Snapshot(NamedTuple):
    """A table and its match's hands, at one moment."""

    table: TableState
    match: MatchState


def snapshot_of(match_id: UUID) -> Snapshot | None:
    """None for a match that is not dealt here, such as one from an archive."""
    while rows := sql.run(_READ, match_id):
        state, *end = rows[0]
        hands = match_state.load(match_id, StreamEnd(*end))
        if hands.end == tuple(end):
            return Snapshot(_STATE.decode(state), hands)
    return None


def unconfirmed_matches() -> QuerySet[Match]:
    """Those that are dealt here."""
    return Match.objects.filter(stream__in=OnlineTable.objects.values("match"), confirmed=False)


def online_of(match: Match) -> events.Online:
    if not match.online:
        raise Http404
    return events.Online(**match.online)


def table_in(ledger: Ledger, match: Match) -> Table:
    """Under the match's lock."""
    rows = sql.run(_READ, match.stream)
    if not rows:
        raise Http404
    state = _STATE.decode(rows[0][0])
    return table_of(match, state, state_in(ledger, match))


def table_of(match: Match, state: TableState, hands: MatchState | None = None) -> Table:
    around = Surroundings(
        time.time(), settings.TABLE_PACE, _new_secret, uuid4, partial(_is_finished, match)
    )
    running = hands.hands.get(state.hand) if hands and state.hand else None
    return Table(match.rules, online_of(match), state, running, around)


def save(match: Match, table: Table) -> None:
    """Its facts are the caller's to append."""
    state = msgspec.json.encode(table.state).decode()
    sql.run(_WRITE, match.stream, match.club, state, table.due)
    transaction.on_commit(partial(_announce, match.stream, table.due))


def _announce(match_id: UUID, due: float | None) -> None:
    players_watcher.hurry(topic(TABLE, match_id))
    if due is not None and due < time.time() + LOOK_SECONDS:
        rescheduled.set()


def _new_secret() -> str:
    return secrets.token_hex(32)


def _is_finished(match: Match, more: int) -> bool:
    hands = match.scored_hands + more
    if match.by_totals or hands >= (match.planned_hands or MOST_HANDS):
        return True
    return hands > 0 and any(is_time_up(match) for is_time_up in hooks.round_clocks)

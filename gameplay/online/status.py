"""What an official may know of online tables. It doesn't tell whom a table waits for."""

from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

import msgspec
from django.http import Http404

from clubs.queries import names_at_tables
from gameplay.models import Match
from gameplay.online import presence, storage
from gameplay.online.models import OnlineTable
from gameplay.online.state import Phase, TableState


class SeatStatus(NamedTuple):
    name: str
    bot: str
    connected: bool
    ready: bool
    away: bool


class TableStatus(NamedTuple):
    match: UUID
    phase: Phase
    paused: bool
    # The hand in play, and its number or the next one's.
    hand: UUID | None
    number: int
    seats: list[SeatStatus]


def statuses_of(matches: Sequence[Match]) -> dict[UUID, TableStatus]:
    """In the same few queries for any number. A match that is not dealt here has none."""
    rows = OnlineTable.objects.filter(match__in=[each.stream for each in matches])
    states = dict(rows.values_list("match", "state"))
    present = presence.connected({each.tournament or each.stream for each in matches})
    names = names_at_tables([each.people for each in matches])
    return {
        match.stream: _status(match, msgspec.json.decode(state, type=TableState), seated, present)
        for match, seated in zip(matches, names, strict=True)
        if (state := states.get(match.stream))
    }


def status_of(match: Match) -> TableStatus:
    if found := statuses_of([match]):
        return found[match.stream]
    raise Http404


def _status(match: Match, table: TableState, names: list[str], present: set[UUID]) -> TableStatus:
    phase = table.phase
    seats = zip(names, storage.online_of(match).bots, match.people, table.seats, strict=True)
    return TableStatus(
        match=match.stream,
        phase=phase,
        paused=table.is_paused,
        hand=table.hand,
        number=match.scored_hands + 1,
        seats=[
            SeatStatus(name, bot, who in present, phase == "waiting" and seat.ready, seat.seen_away)
            for name, bot, who, seat in seats
        ],
    )

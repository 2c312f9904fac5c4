"""A round's online tables: following them, pausing them, and giving them time."""

from typing import NamedTuple
from uuid import UUID

from django.http import Http404

from clubs.access.permissions import May
from frame.phrases import phrase
from frame.refusals import Refused
from gameplay.models import Match
from gameplay.online import rulings
from gameplay.online.status import TableStatus, statuses_of
from ledger.store import Answer, CommandContext, Ledger
from tournaments import queries, steady_time
from tournaments.commands import on_tournament
from tournaments.domain import events
from tournaments.domain.regulations import MOST_MINUTES
from tournaments.domain.state import Clock, Round, TournamentState
from tournaments.hall.commands import pause_round
from tournaments.models import Round as RoundRow
from tournaments.rounds.commands import run_clock


class OpenTable(NamedTuple):
    round: int
    table: int
    status: TableStatus
    # The names of its players who have not opened their link.
    unopened: list[str]

    @property
    def missing(self) -> int:
        return sum(not (seat.bot or seat.connected) for seat in self.status.seats)


def open_tables(stream: UUID) -> list[OpenTable]:
    """Those whose match is not confirmed."""
    unconfirmed = Match.objects.filter(tournament=stream, online__isnull=False, confirmed=False)
    matches = list(unconfirmed.order_by("round", "table"))
    statuses, opened = statuses_of(matches), queries.people_with_a_device(stream)
    return [
        OpenTable(
            match.round or 0,
            match.table or 0,
            status,
            [
                seat.name
                for seat, person in zip(status.seats, match.people, strict=True)
                if not seat.bot and person not in opened
            ],
        )
        for match in matches
        if (status := statuses.get(match.stream))
    ]


def is_time_up(match: Match) -> bool:
    """From the round's row alone, since every hand asks."""
    if not match.tournament:
        return False
    row = RoundRow.objects.filter(stream=match.tournament, number=match.round or 0)
    for seconds, since, extra in row.values_list(
        "clock_seconds", "clock_running_since", "extra_time"
    ):
        if seconds is not None:
            left = Clock(seconds, since).left(steady_time.now())
            return bool(left + 60 * extra.get(str(match.table), 0) <= 0)
    return False


def set_paused(
    ctx: CommandContext, stream: UUID, number: int, paused: bool, table: int | None = None
) -> Answer:
    """One table; or all of them, and the round's clock."""

    def decide(ledger: Ledger, state: TournamentState) -> None:
        played = _online_round(state, number)
        if table is None:
            pause_round(ledger, state, played, paused)
        else:
            rulings.pause_tables(ledger, [_match_at(played, table)], paused)

    return on_tournament(ctx, stream, ("pause_tables", number, paused, table), decide, May.REFEREE)


def add_time(
    ctx: CommandContext, stream: UUID, number: int, minutes: int, table: int | None = None
) -> Answer:
    """For one table or all: to what they are waiting for now, and to their time for the match."""

    def decide(ledger: Ledger, state: TournamentState) -> None:
        played = _online_round(state, number)
        ids = played.unconfirmed if table is None else [_match_at(played, table)]
        rulings.wait_longer(ledger, list(Match.objects.filter(stream__in=ids)), minutes)
        if played.clock and table is not None:
            extra = min(played.extra_time.get(table, 0) + minutes, MOST_MINUTES)
            ledger.append(stream, events.ExtraTimeGiven(number, table, extra))
        elif played.clock:
            left = max(played.clock.left(steady_time.now()), 0)
            seconds = min(left + 60 * minutes, max(left, 60 * MOST_MINUTES))
            if played.clock.running_since:
                run_clock(ledger, state, number, seconds)
            else:
                ledger.append(stream, events.ClockSet(number, seconds, running=False))

    return on_tournament(ctx, stream, ("add_time", number, minutes, table), decide, May.REFEREE)


def _online_round(state: TournamentState, number: int) -> Round:
    played = queries.round_numbered(state, number)
    if not state.stage_of(number).online:
        raise Http404
    return played


def _match_at(played: Round, number: int) -> UUID:
    for table, result in played.tables:
        if table.number == number:
            if result.confirmed:
                raise Refused("confirmed", phrase("The match is over."))
            return result.match
    raise Refused("no_table", phrase("This round has no table %(number)s.", number=number))

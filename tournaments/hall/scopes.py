"""What the hall's pages follow."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest

from gameplay.topics import RESULTS, TOURNAMENT
from ledger import jobs
from ledger.feed.scopes import JOBS, Scope
from ledger.feed.topics import topic, versions_of
from tournaments import current
from tournaments.domain.state import TournamentState
from tournaments.result_entry.scopes import of_desk
from tournaments.scopes import moment_in, of_standings
from tournaments.topics import OFFICE, SEAT_LINKS, SEATS


def of_clock(request: HttpRequest, tournament_id: UUID, **path: Any) -> Scope:
    """The standings' scope, for what shows a clock too."""
    return of_standings(request, tournament_id)._replace(moment=moment_in(tournament_id))


def of_seats(request: HttpRequest, tournament_id: UUID, **path: Any) -> Scope:
    """Every player may have it open, so it hears of no check-in, and of hardly any result."""

    def shown() -> object:
        clocks = current.snapshot_of(tournament_id).once(_clocks_shown)
        return versions_of([topic(SEATS, tournament_id)]), clocks

    return of_clock(request, tournament_id)._replace(shown=shown)


def of_control(request: HttpRequest, tournament_id: UUID, **path: Any) -> Scope:
    desk = of_desk(request, tournament_id)
    own = [topic(kind, tournament_id) for kind in (TOURNAMENT, OFFICE, RESULTS, SEAT_LINKS)]

    def shown() -> object:
        is_drawing = jobs.under_way().filter(stream=tournament_id).exists()
        return versions_of(own), desk.shown(), is_drawing

    return desk._replace(topics=(*desk.topics, JOBS, topic(SEAT_LINKS, tournament_id)), shown=shown)


def _clocks_shown(state: TournamentState) -> object:
    out = [(played, table) for played, table in state.still_out if played.clock]
    is_over = [played.is_over for played in state.rounds[-1:]]
    return bool(out), is_over, [table for played, table in out if table in played.extra_time]

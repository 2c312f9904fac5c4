"""What an event's page and a player's day rest on, and when an open one fetches itself again."""

from collections import defaultdict
from typing import Any
from uuid import UUID

from django.http import HttpRequest
from django.utils import timezone

from gameplay.topics import RESULTS
from ledger.feed.scopes import Scope
from ledger.feed.topics import topic, versions_of
from tournaments import current
from tournaments.domain.state import TournamentState
from tournaments.publicity.topics import PUBLICITY
from tournaments.scopes import moment_in, of_tournament
from tournaments.topics import SEATS

# Every player may have their day open, so their ranks follow the other tables in this many steps.
_STEPS_IN_A_ROUND = 10


def of_event(request: HttpRequest, tournament_id: UUID, **path: Any) -> Scope:
    """It shows no result until the finish. Its phase and its sign-up change at midnight."""
    return _as_event(of_tournament(request, tournament_id), tournament_id)


def of_day(request: HttpRequest, tournament_id: UUID, number: int) -> Scope:
    return as_day(of_tournament(request, tournament_id), tournament_id, number)


def as_day(whole: Scope, tournament_id: UUID, number: int) -> Scope:
    """A player hears at once of their own table, of seats, and of announcements."""
    event = _as_event(whole, tournament_id)

    def shown() -> object:
        snapshot = current.snapshot_of(tournament_id)
        own, step = snapshot.once(_progress)
        # Between rounds only a correction moves a result, and everybody hears of that.
        results = versions_of([topic(RESULTS, tournament_id)]) if step == _STEPS_IN_A_ROUND else {}
        entrant, cuts = snapshot.state.entrants.get(number), snapshot.state.cuts
        is_timed = [bool(each.clock_in_use) for each in snapshot.state.rounds[-1:]]
        checked_in = entrant and entrant.checked_in
        return event.shown(), own.get(number), step, results, checked_in, cuts, is_timed

    return event._replace(shown=shown, moment=moment_in(tournament_id))


def _as_event(whole: Scope, tournament_id: UUID) -> Scope:
    own = [topic(SEATS, tournament_id), topic(PUBLICITY, tournament_id)]
    return whole._replace(
        topics=(*whole.topics, *own),
        shown=lambda: versions_of(own),
        moment=timezone.localdate().toordinal(),
    )


def _progress(state: TournamentState) -> tuple[dict[int, list[object]], int]:
    """Each entry's own results, and how far the last round has been confirmed."""
    own: dict[int, list[object]] = defaultdict(list)
    for table, result in (pair for played in state.rounds for pair in played.tables):
        for entry in table.entries:
            own[entry].append((result.totals, result.scored_hands, result.confirmed))
    last = state.rounds[-1].results if state.rounds else []
    confirmed = sum(result.confirmed for result in last)
    return own, _STEPS_IN_A_ROUND * confirmed // max(len(last), 1)

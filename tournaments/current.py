"""A tournament as it stands: worked out once for each change."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, TypeVar
from uuid import UUID

from django.shortcuts import get_object_or_404

from clubs.topics import CLUB
from gameplay.matches.competition import Competition
from gameplay.topics import MATCHES, TOURNAMENT
from ledger.consistent_reads import consistent_read
from ledger.feed.caching import Cache
from ledger.feed.topics import STREAM, topic, version_of
from tournaments import queries
from tournaments.domain.state import TournamentState
from tournaments.models import Tournament
from tournaments.topics import OFFICE

T = TypeVar("T")

# In seats, each of which takes about 200 bytes, with 20 more for each entry and its standing.
_ROOM = 300_000


class Snapshot:
    """One consistent read. Every reader shares it, so nobody may change it."""

    def __init__(self, tournament: Tournament, state: TournamentState) -> None:
        self.tournament, self.state = tournament, state
        self._worked_out: Cache[Any] = Cache(10)

    def once(self, work_out: Callable[..., T], *arguments: Hashable) -> T:
        """As `work_out(state, *arguments)`."""
        make = partial(work_out, self.state, *arguments)
        found: T = self._worked_out.get((work_out, arguments), tuple, make)
        return found


def _seats_in(state: TournamentState) -> int:
    return 100 + len(state.entrants) * (20 + len(state.rounds) + len(state.drafts))


_rows: Cache[Tournament] = Cache(1000)
_competitions: Cache[Competition] = Cache(1000)
_plans: Cache[queries.Plan] = Cache(_ROOM, lambda plan: _seats_in(plan.state))
_snapshots: Cache[Snapshot] = Cache(_ROOM, lambda snapshot: _seats_in(snapshot.state))


def own_topics(tournament_id: UUID) -> tuple[str, ...]:
    """All but its matches' and its club's."""
    return tuple(topic(kind, tournament_id) for kind in (TOURNAMENT, OFFICE, STREAM))


def tournament_row(tournament_id: UUID) -> Tournament:
    """It does not ask who is reading."""
    return _rows.get(
        tournament_id,
        partial(version_of, *own_topics(tournament_id)),
        lambda: get_object_or_404(queries.tournaments(), stream=tournament_id),
    )


def competition_of(tournament_id: UUID, club: UUID) -> Competition:
    """Every tap on a scorer's page asks."""
    version = partial(version_of, *own_topics(tournament_id), topic(CLUB, club))
    return _competitions.get(tournament_id, version, partial(queries.as_competition, tournament_id))


def snapshot_of(tournament_id: UUID) -> Snapshot:
    """It does not ask who is reading."""
    topics = (*own_topics(tournament_id), topic(MATCHES, tournament_id))
    return _snapshots.get(tournament_id, partial(version_of, *topics), lambda: _read(tournament_id))


def _read(tournament_id: UUID) -> Snapshot:
    """After a result, only the results are read again."""

    def read_plan() -> queries.Plan:
        return queries.plan_of(get_object_or_404(queries.tournaments(), stream=tournament_id))

    with consistent_read():
        plan = _plans.get(tournament_id, partial(version_of, *own_topics(tournament_id)), read_plan)
        return Snapshot(plan.tournament, plan.with_results())

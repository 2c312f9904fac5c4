"""What a tournament's cached and live answers rest on, and who shares them."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest

from clubs.access import permissions
from clubs.topics import CLUB, MEMBERS
from frame import uptime
from gameplay.topics import MATCHES, RESULTS, TOURNAMENT
from ledger.feed.scopes import JOBS, Scope, showing
from ledger.feed.topics import topic
from ledger.jobs import waiting_for
from ledger.models import Job
from tournaments import current
from tournaments.domain.state import TournamentState
from tournaments.models import Tournament


def of_standings(request: HttpRequest, tournament_id: UUID, **path: Any) -> Scope:
    """For what shows no member's details, and stays as it is when a hand is dealt."""
    return _for_reader(request, tournament_id, is_whole=False)


def of_tournament(request: HttpRequest, tournament_id: UUID, **path: Any) -> Scope:
    """For anything that a reader may see of it."""
    return _for_reader(request, tournament_id, is_whole=True)


def of_applicant(request: HttpRequest, tournament_id: UUID, **path: Any) -> Scope:
    """The address is its key. Whatever could make the view refuse it moves one of these."""
    club = current.tournament_row(tournament_id).club
    return Scope((*current.own_topics(tournament_id), topic(CLUB, club)))


def of_draw(request: HttpRequest, tournament_id: UUID, **path: Any) -> Scope:
    """For the draft's page, which follows the job that draws it."""
    actor = permissions.actor_of(request.user)
    club = tournament_for(actor, tournament_id, permissions.May.ORGANIZE).club

    def shown() -> object:
        job = Job.objects.filter(stream=tournament_id).last()
        if job is None:
            return None
        return (
            job.id,
            job.done,
            job.result,
            waiting_for(job) if job.state == "queued" else job.state,
        )

    return Scope((topic(TOURNAMENT, tournament_id), topic(CLUB, club), JOBS), shown=shown)


def unguarded(request: HttpRequest, tournament: Tournament, is_whole: bool = True) -> Scope:
    """A reader's scope, for a caller that has checked who asks."""
    stream, club = tournament.stream, tournament.club
    results = topic(RESULTS, stream)
    more = (topic(MATCHES, stream), topic(MEMBERS, club)) if is_whole else ()
    return Scope(
        (*current.own_topics(stream), topic(CLUB, club), results, *more),
        permissions.audience_of(request.user, club),
        showing(topic(TOURNAMENT, stream), results),
    )


def tournament_for(actor: str, tournament_id: UUID, permission: permissions.May) -> Tournament:
    tournament = current.tournament_row(tournament_id)
    permissions.require(actor, permission, tournament.club)
    return tournament


def moment_in(tournament_id: UUID) -> int | None:
    """None unless a round's clock is running."""
    is_timed = current.snapshot_of(tournament_id).once(_has_running_clock)
    return int(uptime.seconds()) if is_timed else None


def _has_running_clock(state: TournamentState) -> bool:
    return any(each.clock_in_use and each.clock_in_use.running_since for each in state.rounds)


def _for_reader(request: HttpRequest, tournament_id: UUID, is_whole: bool) -> Scope:
    actor, tournament = permissions.actor_of(request.user), current.tournament_row(tournament_id)
    permissions.require_reader(actor, tournament.club, tournament.public)
    return unguarded(request, tournament, is_whole)

"""What the desk and the grid follow."""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest

from clubs.access import permissions
from clubs.access.permissions import May
from clubs.topics import CLUB
from gameplay.desk.queue import Queue
from gameplay.desk.scopes import desk_topics, shared_queue
from gameplay.links.queries import live_links
from gameplay.topics import LINKS, MATCHES, TOURNAMENT
from ledger.feed.scopes import Scope, showing
from ledger.feed.topics import topic, version_of
from tournaments import current, steady_time
from tournaments.rounds.commands import referees_queue
from tournaments.scopes import moment_in, tournament_for


def queue_at(actor: str, tournament_id: UUID) -> Queue:
    tournament = tournament_for(actor, tournament_id, May.REFEREE)

    def more() -> object:
        # A table's time runs out with no write.
        complete = current.snapshot_of(tournament_id).state.to_confirm(steady_time.now())
        return version_of(*current.own_topics(tournament_id)), [each.match for each in complete]

    def read() -> Queue:
        return referees_queue(actor, current.snapshot_of(tournament_id).state)

    is_own = tournament.regulations.second_person
    return shared_queue(actor, tournament_id, tournament.club, read, is_own, more)


def of_desk(request: HttpRequest, tournament_id: UUID, **path: Any) -> Scope:
    """It goes by the queue itself, so a referee hears nothing of a foul at their own table."""
    actor = permissions.actor_of(request.user)
    club = tournament_for(actor, tournament_id, May.REFEREE).club
    return Scope(
        (*current.own_topics(tournament_id), *desk_topics(tournament_id, club)),
        actor,
        lambda: queue_at(actor, tournament_id).digest,
        moment_in(tournament_id),
    )


def of_grid(request: HttpRequest, tournament_id: UUID, **path: Any) -> Scope:
    actor = permissions.actor_of(request.user)
    return _of_rows(tournament_id, tournament_for(actor, tournament_id, May.REFEREE).club)


def of_volunteer(request: HttpRequest, token: str, **path: Any) -> Scope:
    link = live_links().filter(token=token, match=None).first()
    if link is None or link.tournament is None:
        raise Http404
    club = current.tournament_row(link.tournament).club
    permissions.require_open(club)
    return _of_rows(link.tournament, club)


def _of_rows(tournament_id: UUID, club: UUID) -> Scope:
    shown = (topic(TOURNAMENT, tournament_id), topic(MATCHES, tournament_id))
    return Scope((*shown, topic(LINKS, tournament_id), topic(CLUB, club)), shown=showing(*shown))

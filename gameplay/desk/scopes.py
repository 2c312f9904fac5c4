"""A desk's queue, worked out once for each change, and the feed that follows it."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.http import HttpRequest

from clubs.access import permissions
from clubs.access.permissions import May
from clubs.queries import club_for
from clubs.topics import CLUB, MEMBERS
from gameplay.desk.queue import Queue, club_queue
from gameplay.topics import DESK, MATCHES
from ledger.feed.caching import Cache
from ledger.feed.scopes import Scope
from ledger.feed.topics import topic, version_of

_queues: Cache[Queue] = Cache(10_000, lambda queue: 10 + queue.size)


def desk_topics(competition: UUID, club: UUID) -> tuple[str, ...]:
    return (
        *(topic(k, competition) for k in (DESK, MATCHES)),
        topic(CLUB, club),
        topic(MEMBERS, club),
    )


def shared_queue(
    actor: str,
    competition: UUID,
    club: UUID,
    read: Callable[[], Queue],
    is_own: bool = False,
    more: Callable[[], object] = tuple,
) -> Queue:
    """Referees who play at no table share one. `more` gives whatever else it goes by."""
    reader = actor if is_own or permissions.person_of(actor, club) else None
    topics = desk_topics(competition, club)
    return _queues.get((competition, reader), lambda: (version_of(*topics), more()), read)


def queue_at_club(actor: str, club: UUID) -> Queue:
    club_for(actor, club, May.REFEREE)
    return shared_queue(actor, club, club, lambda: club_queue(actor, club))


def of_club_desk(request: HttpRequest, club_id: UUID, **path: Any) -> Scope:
    """It goes by the queue itself, so a referee hears nothing of a foul at their own table."""
    actor = permissions.actor_of(request.user)
    queue = queue_at_club(actor, club_id)
    return Scope(desk_topics(club_id, club_id), actor, lambda: queue.digest)

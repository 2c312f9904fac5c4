"""What the pages of an online stage follow."""

import time
from typing import Any
from uuid import UUID

from django.http import HttpRequest

from clubs.access.permissions import May, actor_of
from gameplay.online.storage import SEAT_LINK
from ledger.feed.scopes import Scope, showing
from ledger.feed.topics import topic, versions_of
from tournaments import current
from tournaments.online.link_holders import holder_of
from tournaments.online.tables import open_tables
from tournaments.public.scopes import as_day
from tournaments.scopes import tournament_for, unguarded
from tournaments.topics import SEAT_LINKS, SEATS


def of_own_day(request: HttpRequest, tournament_id: UUID) -> Scope:
    holder = holder_of(request, tournament_id)
    whole = unguarded(request, current.tournament_row(tournament_id))
    day = as_day(whole, tournament_id, holder.entry)
    link = holder.link.id
    return day._replace(topics=(*day.topics, topic(SEAT_LINK, link)), audience=(link, day.audience))


def of_links(request: HttpRequest, tournament_id: UUID) -> Scope:
    scope = unguarded(request, tournament_for(actor_of(request.user), tournament_id, May.ORGANIZE))
    own = [topic(kind, tournament_id) for kind in (SEATS, SEAT_LINKS)]
    return scope._replace(topics=(*scope.topics, *own), shown=showing(*own))


def of_tables(request: HttpRequest, tournament_id: UUID, **path: Any) -> Scope:
    """It goes by what the page shows, so its version tells of no answer and of no move."""
    scope = unguarded(request, tournament_for(actor_of(request.user), tournament_id, May.REFEREE))

    def shown() -> object:
        return versions_of([topic(SEATS, tournament_id)]), open_tables(tournament_id)

    # A connection is lost with no write.
    return scope._replace(shown=shown, moment=int(time.time()))

"""What a club night's page and feed follow."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest

from clubs.access.permissions import actor_of, audience_of
from clubs.queries import club_for
from clubs.topics import CLUB, MEMBERS
from gameplay.topics import MATCHES
from ledger.feed.scopes import Scope, showing
from ledger.feed.topics import topic
from tournaments.nights.queries import night_for
from tournaments.nights.topics import NIGHTS


def of_nights(request: HttpRequest, club_id: UUID) -> Scope:
    club_for(actor_of(request.user), club_id)
    shown = [topic(kind, club_id) for kind in (NIGHTS, MATCHES, MEMBERS)]
    audience = audience_of(request.user, club_id)
    return Scope((topic(CLUB, club_id), *shown), audience, showing(*shown))


def of_night(request: HttpRequest, night_id: UUID, **path: Any) -> Scope:
    return of_nights(request, night_for(actor_of(request.user), night_id).club)

"""What a tournament's cached and live answers rest on, and who shares them."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest

from clubs.access import permissions
from clubs.topics import CLUB, MEMBERS
from gameplay.topics import MATCHES, RESULTS, TOURNAMENT
from ledger.feed.scopes import Scope, showing
from ledger.feed.topics import topic
from tournaments import current


def of_standings(request: HttpRequest, tournament_id: UUID, **path: Any) -> Scope:
    """For what shows no member's details, and stays as it is when a hand is dealt."""
    return _for_reader(request, tournament_id, is_whole=False)


def of_tournament(request: HttpRequest, tournament_id: UUID, **path: Any) -> Scope:
    """For anything that a reader may see of it."""
    return _for_reader(request, tournament_id, is_whole=True)


def _for_reader(request: HttpRequest, tournament_id: UUID, is_whole: bool) -> Scope:
    actor, tournament = permissions.actor_of(request.user), current.tournament_row(tournament_id)
    club = tournament.club
    permissions.require_reader(actor, club, tournament.public)
    results = topic(RESULTS, tournament_id)
    more = (topic(MATCHES, tournament_id), topic(MEMBERS, club)) if is_whole else ()
    return Scope(
        (*current.own_topics(tournament_id), topic(CLUB, club), results, *more),
        permissions.audience_of(request.user, club),
        showing(topic(TOURNAMENT, tournament_id), results),
    )

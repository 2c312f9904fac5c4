"""What a tournament's kept list of hands rests on."""

from uuid import UUID

from django.http import HttpRequest

from gameplay.topics import DESK
from ledger.feed.scopes import JOBS, Scope
from ledger.feed.topics import topic
from tournaments.scopes import of_tournament


def of_hands(request: HttpRequest, tournament_id: UUID) -> Scope:
    scope = of_tournament(request, tournament_id)
    # The list says that it is behind for as long as a rebuild runs.
    return scope._replace(topics=(*scope.topics, topic(DESK, tournament_id), JOBS))

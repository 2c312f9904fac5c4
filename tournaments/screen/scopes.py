"""What the screen and its remote follow."""

from uuid import UUID

from django.http import HttpRequest
from django.utils import timezone

from clubs.access.permissions import May, actor_of
from gameplay.topics import MATCHES, TOURNAMENT
from ledger.feed.scopes import Scope
from ledger.feed.topics import STREAM, topic, versions_of
from tournaments import current
from tournaments.publicity.topics import PUBLICITY
from tournaments.scopes import moment_in, of_standings, tournament_for
from tournaments.screen.models import Steering
from tournaments.screen.screen import PODIUMS, SLIDES, Screen
from tournaments.topics import SEATS

# What the organizer has chosen for a tournament's screens.
SCREEN = "screen"


def screen_of(tournament_id: UUID) -> Screen:
    return Screen(current.snapshot_of(tournament_id), Steering.of(tournament_id))


def of_screen(request: HttpRequest, tournament_id: UUID) -> Scope:
    """Its version goes by what lies open at the featured table, and not by its stream."""
    scope, screen = of_standings(request, tournament_id), screen_of(tournament_id)
    own = [topic(kind, tournament_id) for kind in (SCREEN, PUBLICITY, TOURNAMENT, MATCHES)]
    featured = [topic(STREAM, screen.featured_id)] if screen.featured_id else []

    def shown() -> object:
        return versions_of(own), screen.featured[1] if featured else None

    return scope._replace(
        topics=(*scope.topics, *own, *featured),
        shown=shown,
        # An announcement's turn ends at midnight.
        moment=moment_in(tournament_id) or timezone.localdate().toordinal(),
        follows_moves=True,
    )


def of_remote(request: HttpRequest, tournament_id: UUID) -> Scope:
    """It hears of a result only if that changes what can be chosen."""
    tournament_for(actor_of(request.user), tournament_id, May.ORGANIZE)
    scope = of_standings(request, tournament_id)
    own = [topic(kind, tournament_id) for kind in (SCREEN, PUBLICITY, SEATS)]

    def shown() -> object:
        screen = screen_of(tournament_id)
        return versions_of(own), [*filter(screen.offers, SLIDES)], [*map(screen.steps, PODIUMS)]

    return scope._replace(topics=(*scope.topics, *own), shown=shown)

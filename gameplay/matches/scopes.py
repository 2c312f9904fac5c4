"""What a match's cached and live answers rest on, and who shares them."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest

from clubs.access import permissions
from clubs.topics import CLUB, MEMBERS
from gameplay.matches.viewer import Action, Viewer, viewer_of
from gameplay.models import Match
from gameplay.topics import LINKS, NOTES, TOURNAMENT
from ledger import store
from ledger.feed.scopes import Scope
from ledger.feed.topics import STREAM, topic


def of_match(request: HttpRequest, match_id: UUID, **path: Any) -> Scope:
    """For anything that a reader may see of it."""
    viewer = viewer_of(permissions.actor_of(request.user), match_id, Action.READ)
    audience = (viewer.role, permissions.audience_of(request.user, viewer.match.club))
    return Scope(topics_of(viewer.match), audience, lambda: _seen_by(viewer), follows_moves=True)


def topics_of(match: Match) -> tuple[str, ...]:
    own = (topic(STREAM, match.stream), topic(LINKS, match.stream), topic(NOTES, match.stream))
    club = (topic(CLUB, match.club), topic(MEMBERS, match.club))
    if not match.tournament:
        return (*own, *club)
    return (*own, *club, topic(STREAM, match.tournament), topic(TOURNAMENT, match.tournament))


def _seen_by(viewer: Viewer) -> object:
    match = viewer.match
    if viewer.is_referee:
        return viewer.names, store.heads_of([match.stream])
    sheet = [(hand.id, hand.outcome, hand.deltas, hand.fouls) for hand in viewer.hands()]
    moves = [hand.moves for hand in viewer.visible_hands.values()]
    return viewer.names, match.seats, match.confirmed, match.by_totals, sheet, moves

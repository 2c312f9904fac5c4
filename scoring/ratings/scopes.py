"""What the pages that rest on ratings follow: whether the latest results are counted yet."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest

from clubs.access.permissions import actor_of
from clubs.queries import club_for
from clubs.topics import CLUB, MEMBERS
from gameplay.review.models import REVIEWS
from ledger.feed.scopes import Scope
from ledger.feed.topics import topic
from scoring.ratings.player_stats import require_reader
from scoring.ratings.queries import is_behind
from scoring.ratings.topics import RATINGS


def of_ratings(request: HttpRequest, club_id: UUID, **path: Any) -> Scope:
    club_for(actor_of(request.user), club_id)
    return _of_club(club_id, in_club=True)


def of_player(request: HttpRequest, club_id: UUID, person_id: UUID, **path: Any) -> Scope:
    return _of_club(club_id, require_reader(actor_of(request.user), club_id, person_id))


def _of_club(club: UUID, in_club: bool) -> Scope:
    topics = tuple(topic(kind, club) for kind in (CLUB, MEMBERS, RATINGS, REVIEWS))
    return Scope(topics, in_club, lambda: is_behind(club))

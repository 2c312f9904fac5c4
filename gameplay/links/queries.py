"""Which link a token or an actor is, and what it reaches."""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet

from clubs.access import permissions
from clubs.access.permissions import May
from gameplay.links.models import Link
from gameplay.matches.queries import match_of, require_official
from gameplay.models import Match


def live_links() -> QuerySet[Link]:
    return Link.objects.filter(revoked=False)


def link_id(actor: str) -> UUID | None:
    kind, _, value = actor.partition(":")
    return UUID(value) if kind == "link" else None


def match_to_score(actor: str, match_id: UUID) -> Match:
    """For a referee, or for this very table's link."""
    match = match_of(match_id)
    _require(actor, match, live_links().filter(match=match_id))
    return match


def match_to_enter(actor: str, match_id: UUID) -> Match:
    """For a referee, or for a volunteer of the match's tournament."""
    match = match_of(match_id)
    _require(actor, match, live_links().filter(match=None, tournament=match.tournament))
    if link_id(actor) is None:
        require_official(actor, match)
    return match


def _require(actor: str, match: Match, links: QuerySet[Link]) -> None:
    link = link_id(actor)
    if link is None:
        permissions.require(actor, May.REFEREE, match.club)
    elif not links.filter(id=link).exists():
        raise PermissionDenied

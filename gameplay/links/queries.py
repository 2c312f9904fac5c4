"""Which link a token or an actor is, and what it reaches."""

from uuid import UUID

from django.db.models import QuerySet

from gameplay.links.models import Link
from ledger import sql


def live_links() -> QuerySet[Link]:
    return Link.objects.filter(revoked=False)


def live_link(**equal: UUID | str) -> Link | None:
    """By its id or its token. Every tap asks."""
    link = sql.find(Link, **equal)
    return link if link and not link.revoked else None


def link_id(actor: str) -> UUID | None:
    kind, _, value = actor.partition(":")
    return UUID(value) if kind == "link" else None

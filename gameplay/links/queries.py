"""Which link a token or an actor is, and what it reaches."""

from uuid import UUID

from django.db.models import QuerySet

from gameplay.links.models import Link


def live_links() -> QuerySet[Link]:
    return Link.objects.filter(revoked=False)


def link_id(actor: str) -> UUID | None:
    kind, _, value = actor.partition(":")
    return UUID(value) if kind == "link" else None

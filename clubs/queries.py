from collections import Counter
from collections.abc import Sequence
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from clubs import access
from clubs.access import May
from clubs.models import Club, Membership, Person, Post


def club_for(actor: str, club_id: UUID, permission: May = May.SEE_CLUB) -> Club:
    access.require(actor, permission, club_id)
    return get_object_or_404(Club, id=club_id)


def clubs_of(actor: str) -> QuerySet[Club]:
    account = access.account_id(actor)
    if account is None:
        return Club.objects.none()
    posts = Post.objects.filter(account_id=account)
    return Club.objects.filter(id__in=posts.values("stream")).order_by("name")


def members_of(club: UUID) -> QuerySet[Membership]:
    members = Membership.objects.filter(stream=club, active=True)
    return members.select_related("person").order_by("number")


def posts_of(club: UUID) -> QuerySet[Post]:
    return Post.objects.filter(stream=club).select_related("account").order_by("account__username")


def names_of(people: Sequence[UUID]) -> list[str]:
    return names_at_tables([people])[0]


def names_at_tables(tables: Sequence[Sequence[UUID]]) -> list[list[str]]:
    found = Person.objects.in_bulk({person for table in tables for person in table})
    return [_told_apart([found[person].name for person in table]) for table in tables]


def _told_apart(names: list[str]) -> list[str]:
    """Namesakes at one table get the number of their seat."""
    counts = Counter(names)
    return [name if counts[name] == 1 else f"{name}({seat})" for seat, name in enumerate(names, 1)]

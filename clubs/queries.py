from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import QuerySet
from django.db.models.functions import Length
from django.shortcuts import get_object_or_404

from clubs.access import permissions
from clubs.access.permissions import May
from clubs.aliases import aliases_of
from clubs.models import Alias, Club, Membership, Person, Profile, RoleAssignment
from clubs.names.pinyin import SortKey, sort_key
from clubs.names.spelling import are_shared
from ledger import sql


class ClubRole(NamedTuple):
    """What an account is in one of its clubs."""

    club: Club
    role: str
    member: Profile | None


def club_for(actor: str, club_id: UUID, permission: May = May.SEE_CLUB) -> Club:
    permissions.require(actor, permission, club_id)
    return get_object_or_404(Club, id=club_id)


def clubs_of(actor: str) -> QuerySet[Club]:
    assignments = RoleAssignment.objects.filter(account=permissions.account_id(actor))
    return Club.objects.filter(id__in=assignments.values("stream")).order_by("name")


def roles_of(actor: str) -> list[ClubRole]:
    account = permissions.account_id(actor)
    held = {each.stream: each for each in RoleAssignment.objects.filter(account=account)}
    merged = Alias.objects.filter(stream__in=held).values("person")
    enrolled = Membership.objects.filter(stream__in=held).values("person")
    own = Profile.objects.filter(account=account, person__in=enrolled).exclude(person__in=merged)
    members = {each.club: each for each in own.select_related("person")}
    return [
        ClubRole(club, held[club.id].get_role_display(), members.get(club.id))
        for club in Club.objects.filter(id__in=held).order_by("name")
    ]


def members_of(club: UUID) -> QuerySet[Profile]:
    """The present members' profiles, by number."""
    return all_members_of(club).filter(person__in=_memberships(club).filter(active=True))


def all_members_of(club: UUID) -> QuerySet[Profile]:
    """Present and former members by number, without those who are merged into another."""
    merged = Alias.objects.filter(stream=club).values("person")
    members = Profile.objects.filter(club=club, person__in=_memberships(club))
    members = members.exclude(person__in=merged).select_related("person")
    return members.order_by(Length("number"), "number")


def profiles_of(club: UUID) -> dict[UUID, Profile]:
    """Of members and guests. A merged id gives the profile that stands for it."""
    found = {each.pk: each for each in Profile.objects.filter(club=club).select_related("person")}
    return found | {old: found[kept] for old, kept in aliases_of(club).items() if kept in found}


def is_public(club: UUID, person: UUID) -> bool:
    """Whether the player has opted in to a page that anyone may read."""
    opted_in = all_members_of(club).filter(person=aliases_of(club)[person], public=True)
    return opted_in.exists() and not permissions.is_closed(club)


def pinyin_keys(people: Iterable[UUID]) -> dict[UUID, SortKey]:
    """What to sort people by, with their corrected readings."""
    found = Person.objects.in_bulk(set(people))
    return {id_: sort_key(each.name, each.reading) for id_, each in found.items()}


def role_assignments(club: UUID) -> QuerySet[RoleAssignment]:
    assignments = RoleAssignment.objects.filter(stream=club).select_related("account")
    return assignments.order_by("account__username")


def names_of(people: Sequence[UUID]) -> list[str]:
    """In plain SQL, since every tap asks."""
    if not people:
        return []
    marks = ", ".join(["%s"] * len(people))
    rows = sql.run(f"SELECT id, name FROM clubs_person WHERE id IN ({marks})", *people)
    found = {str(person).replace("-", ""): name for person, name in rows}
    return _distinct_names([found[person.hex] for person in people])


def names_at_tables(tables: Sequence[Sequence[UUID]]) -> list[list[str]]:
    found = Person.objects.in_bulk({person for table in tables for person in table})
    return [_distinct_names([found[person].name for person in table]) for table in tables]


def _memberships(club: UUID) -> QuerySet[Membership, Any]:
    return Membership.objects.filter(stream=club).values("person")


def _distinct_names(names: list[str]) -> list[str]:
    """Namesakes at one table get the number of their seat."""
    seats = enumerate(zip(names, are_shared(names), strict=True), 1)
    return [f"{name}({seat})" if is_shared else name for seat, (name, is_shared) in seats]

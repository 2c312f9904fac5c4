"""Everyone of whom a club keeps data: its members, and the guests of its tournaments."""

from uuid import UUID

from django.http import Http404

from clubs.hooks import GUEST_FINDERS
from clubs.models import Alias, Person, Profile
from clubs.queries import all_members_of


def guests_of(club: UUID) -> list[Profile]:
    """A guest who was typed in by name gets an empty profile, which is not saved."""
    profiles = Profile.objects.filter(club=club).select_related("person")
    kept = {each.pk: each for each in profiles.filter(number="")}
    typed_in = {person for finder in GUEST_FINDERS for person in finder(club)}
    typed_in.difference_update(profiles.values_list("pk", flat=True))
    for person in Person.objects.in_bulk(typed_in).values():
        kept[person.id] = Profile(person=person, club=club)
    merged = set(Alias.objects.filter(stream=club).values_list("person", flat=True))
    return [each for id_, each in kept.items() if id_ not in merged and not each.person.erased]


def everyone_in(club: UUID) -> list[Profile]:
    return [*all_members_of(club), *guests_of(club)]


def profile_in(club: UUID, person: UUID) -> Profile:
    """A member's or a guest's, unless they are merged into another or erased."""
    member = all_members_of(club).filter(person=person).first()
    if found := member or next((each for each in guests_of(club) if each.pk == person), None):
        return found
    raise Http404


def merged_into(club: UUID, person: UUID) -> list[Profile]:
    duplicates = Alias.objects.filter(stream=club, kept=person).values("person")
    return list(Profile.objects.filter(club=club, person__in=duplicates).select_related("person"))

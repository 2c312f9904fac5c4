"""Everyone of whom a club keeps data: its members, and its guests."""

from uuid import UUID

from django.http import Http404

from clubs.hooks import GUEST_FINDERS, ONLINE_GUEST_FINDERS, GuestFinder
from clubs.models import Alias, Person, Profile
from clubs.queries import all_members_of


def guests_of(club: UUID) -> list[Profile]:
    """A guest who was typed in by name gets an empty profile, which is not saved."""
    kept = Profile.objects.filter(club=club, number="").select_related("person")
    return _standing(club, [*kept, *_without_profile(club, GUEST_FINDERS)])


def online_guests_of(club: UUID) -> list[Profile]:
    """They are not among `everyone_in`. One whose details staff have saved is a usual guest."""
    return _standing(club, _without_profile(club, ONLINE_GUEST_FINDERS))


def everyone_in(club: UUID) -> list[Profile]:
    return [*all_members_of(club), *guests_of(club)]


def profile_in(club: UUID, person: UUID) -> Profile:
    """A member's or a guest's, unless they are merged into another or erased."""
    member = all_members_of(club).filter(person=person).first()
    guests = (each for listed in (guests_of, online_guests_of) for each in listed(club))
    if found := member or next((each for each in guests if each.pk == person), None):
        return found
    raise Http404


def merged_into(club: UUID, person: UUID) -> list[Profile]:
    duplicates = Alias.objects.filter(stream=club, kept=person).values("person")
    return list(Profile.objects.filter(club=club, person__in=duplicates).select_related("person"))


def _without_profile(club: UUID, finders: list[GuestFinder]) -> list[Profile]:
    typed_in = {person for finder in finders for person in finder(club)}
    typed_in.difference_update(Profile.objects.filter(club=club).values_list("pk", flat=True))
    return [Profile(person=each, club=club) for each in Person.objects.in_bulk(typed_in).values()]


def _standing(club: UUID, guests: list[Profile]) -> list[Profile]:
    merged = set(Alias.objects.filter(stream=club).values_list("person", flat=True))
    return [each for each in guests if each.pk not in merged and not each.person.erased]

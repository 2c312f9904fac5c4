"""A club's people, as `clubs.names.matching` compares them with a name."""

from collections.abc import Iterable
from uuid import UUID

from clubs.aliases import aliases_of
from clubs.models import Profile
from clubs.names.details import Details
from clubs.names.matching import Directory, KnownPerson
from clubs.queries import all_members_of


def directory_of_members(club: UUID) -> Directory:
    """Present and former."""
    return Directory(known_people(club, map(details_of, all_members_of(club))))


def known_people(club: UUID, people: Iterable[Details]) -> list[KnownPerson]:
    """These people, and the duplicates that were merged into them."""
    kept = {details["person"]: KnownPerson(details) for details in people}
    aliases = aliases_of(club)
    duplicates = Profile.objects.filter(pk__in=aliases).select_related("person").order_by("pk")
    merged = [
        KnownPerson(details_of(each), merged_into=kept[aliases[each.pk]])
        for each in duplicates
        if aliases[each.pk] in kept
    ]
    return [*kept.values(), *merged]


def details_of(profile: Profile) -> Details:
    return Details(
        person=profile.person.id,
        name=profile.person.name,
        number=profile.number,
        unit=profile.unit,
        phone=profile.phone,
        sex=profile.sex,
        birth_year=profile.birth_year,
        joined=profile.joined,
        left=profile.left,
        extra=profile.extra,
    )

"""Exporting all the data that one club has about one person."""

from typing import Any
from uuid import UUID

import msgspec
from django.utils import timezone

from clubs.access import permissions
from clubs.access.permissions import May
from clubs.aliases import aliases_of
from clubs.hooks import EXPORTERS
from clubs.members.people import profile_in
from clubs.models import Club, Profile
from clubs.names.pinyin import reading_of

_DETAILS = ("number", "unit", "phone", "birth_year", "sex", "joined", "left", "extra", "public")


def data_of(actor: str, club: UUID, person: UUID) -> Any:
    permissions.require_self_or(actor, May.ORGANIZE, club, person)
    profile = profile_in(club, person)
    people = aliases_of(club).ids_of(person)
    duplicates = Profile.objects.filter(person__in=people[1:]).select_related("person")
    account = profile.account
    data = {
        "club": Club.objects.get(id=club).name,
        "exported": timezone.localtime().replace(microsecond=0),
        "details": _details(profile),
        "merged": [_details(each) for each in duplicates],
        "account": account
        and {
            "username": account.username,
            "role": permissions.role_of(permissions.actor_of(account), club),
        },
        **{section: exporter(club, people) for section, exporter in EXPORTERS.items()},
    }
    return msgspec.to_builtins(data, enc_hook=str)


def _details(profile: Profile) -> dict[str, Any]:
    person = profile.person
    return {
        "person": person.id,
        "name": person.name,
        "reading": reading_of(person.name, person.reading),
        **{name: getattr(profile, name) for name in _DETAILS},
    }

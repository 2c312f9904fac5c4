"""What the forms on a member's pages rest on."""

from uuid import UUID

from clubs.members.people import merged_into, profile_in
from clubs.models import Club, Profile
from frame.phrases import phrase
from ledger.versions import Premise


def of_membership(profile: Profile) -> list[Premise]:
    return [Premise(phrase("Left on"), profile.left or "")]


def of_account(profile: Profile) -> list[Premise]:
    return [Premise(phrase("Username"), profile.account.username if profile.account else "")]


def of_publicity(profile: Profile) -> list[Premise]:
    audience = phrase("public") if profile.public else phrase("for the club only")
    return [Premise(phrase("The player's page"), audience)]


def of_identity(profile: Profile) -> list[Premise]:
    """Who an entry stands for, which is whom erasing it would erase."""
    merged = sorted(each.person.name for each in merged_into(profile.club, profile.pk))
    return [
        Premise(phrase("Name"), profile.person.name),
        Premise(phrase("Merged entries"), merged),
    ]


def of_columns(club: UUID) -> list[Premise]:
    return [Premise(phrase("The club's columns"), Club.objects.get(id=club).columns)]


def of_merge(club: UUID, kept: UUID, duplicate: UUID) -> list[Premise]:
    return [
        Premise(phrase("The entry to keep"), *_details(profile_in(club, kept))),
        Premise(phrase("The duplicate"), *_details(profile_in(club, duplicate))),
    ]


def _details(profile: Profile) -> tuple[list[object], object]:
    shown = [profile.person.name, profile.number, profile.unit, profile.phone]
    shown += [str(each or "") for each in (profile.birth_year, profile.joined, profile.left)]
    return [each for each in shown if each], [profile.sex, profile.account_id, profile.extra]

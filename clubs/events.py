"""What can happen to a club."""

from uuid import UUID

from ledger.events import Fact, register_facts


class ClubFounded(Fact, frozen=True):
    type = "club.founded"


class MemberJoined(Fact, frozen=True):
    type = "club.member_joined"
    person: UUID
    number: int


class MemberLeft(Fact, frozen=True):
    type = "club.member_left"
    person: UUID


class RoleGranted(Fact, frozen=True):
    type = "club.role_granted"
    account: UUID
    role: str


class RoleRevoked(Fact, frozen=True):
    type = "club.role_revoked"
    account: UUID


register_facts(ClubFounded, MemberJoined, MemberLeft, RoleGranted, RoleRevoked)

"""What can happen to a club."""

from uuid import UUID

from ledger.events import Fact


class ClubFounded(Fact, frozen=True):
    type = "club.founded"


class MemberJoined(Fact, frozen=True):
    type = "club.member_joined"
    person: UUID
    number: int


class MemberLeft(Fact, frozen=True):
    type = "club.member_left"
    person: UUID


class MemberRejoined(Fact, frozen=True):
    type = "club.member_rejoined"
    person: UUID


class PeopleMerged(Fact, frozen=True):
    type = "club.people_merged"
    kept: UUID
    duplicate: UUID


class MergeUndone(Fact, frozen=True):
    type = "club.merge_undone"
    duplicate: UUID


class PersonErased(Fact, frozen=True):
    type = "club.person_erased"
    person: UUID
    # The texts that held the name, by `FreeText.id`. None: it was blotted out of all of them.
    blotted: list[UUID] | None = None
    spared: list[UUID] = []


class RoleGranted(Fact, frozen=True):
    type = "club.role_granted"
    account: UUID
    role: str


class RoleRevoked(Fact, frozen=True):
    type = "club.role_revoked"
    account: UUID


class OwnerInvited(Fact, frozen=True):
    """The administrator, who needs no role in the club for this, made a link for a new owner."""

    type = "club.owner_invited"


class ClubClosed(Fact, frozen=True):
    type = "club.closed"


class ClubReopened(Fact, frozen=True):
    type = "club.reopened"


class ClubDeleted(Fact, frozen=True):
    type = "club.deleted"

"""Giving and taking away an account's role in a club."""

from collections.abc import Iterator
from uuid import UUID

from django.shortcuts import get_object_or_404

from clubs import events
from clubs.access import permissions
from clubs.access.permissions import May
from clubs.models import Invitation, Profile, Role, RoleAssignment, outranks
from clubs.queries import all_members_of
from frame.phrases import phrase
from frame.refusals import Refused
from ledger.events import Fact
from ledger.store import Answer, CommandContext, Ledger, execute


def grant_role(ctx: CommandContext, club: UUID, account: UUID, role: str) -> Answer:
    """An account that already holds a higher role keeps it."""
    permissions.require(ctx.actor, permissions.to_appoint(role), club)

    def decide(ledger: Ledger) -> None:
        if outranks(role, _role_in(club, account)):
            ledger.append(club, events.RoleGranted(account, str(role)))

    return execute(ctx, club, ("grant_role", account, str(role)), decide)


def revoke_role(ctx: CommandContext, club: UUID, account: UUID) -> Answer:
    """Staff who are on the members' list stay members."""
    permissions.require(ctx.actor, May.ORGANIZE, club)

    def decide(ledger: Ledger) -> None:
        assignment = get_object_or_404(RoleAssignment, stream=club, account=account)
        permissions.require(ctx.actor, permissions.to_appoint(assignment.role), club)
        require_another_owner(assignment)
        ledger.append(club, events.RoleRevoked(account))
        withdraw_invitations(club, account)
        if assignment.role == Role.MEMBER:
            Profile.objects.filter(club=club, account=account).update(account=None)
        elif profile := all_members_of(club).filter(account=account).first():
            ledger.append(club, *member_role_events(profile))

    return execute(ctx, club, ("revoke_role", account), decide)


def unlink_account(ctx: CommandContext, club: UUID, person: UUID) -> Answer:
    """For a link that reached the wrong person, or a lost password. A staff role stays."""
    permissions.require(ctx.actor, May.ORGANIZE, club)

    def decide(ledger: Ledger) -> None:
        if account := get_object_or_404(all_members_of(club), person=person).account_id:
            Profile.objects.filter(club=club, account=account).update(account=None)
            if _role_in(club, account) == Role.MEMBER:
                ledger.append(club, events.RoleRevoked(account))

    return execute(ctx, club, ("unlink_account", person), decide)


def require_another_owner(assignment: RoleAssignment) -> None:
    owners = RoleAssignment.objects.filter(stream=assignment.stream, role=Role.OWNER)
    if assignment.role == Role.OWNER and owners.count() == 1:
        raise Refused("last_owner", phrase("A club needs an owner. Invite another one first."))


def staff_role_of(profile: Profile) -> RoleAssignment | None:
    held = RoleAssignment.objects.filter(stream=profile.club, account=profile.account_id)
    return held.exclude(role=Role.MEMBER).first()


def end_staff_role(ledger: Ledger, profile: Profile) -> None:
    """A member who leaves stops being an official too."""
    if assignment := staff_role_of(profile):
        if not permissions.may(ledger.actor, permissions.to_appoint(assignment.role), profile.club):
            cause = phrase(
                "%(name)s helps to run the club, so only an owner can take them off the list.",
                name=profile.person.name,
            )
            raise Refused("holds_role", cause)
        require_another_owner(assignment)
        ledger.append(profile.club, events.RoleRevoked(assignment.account_id))
        withdraw_invitations(profile.club, assignment.account_id)


def withdraw_invitations(club: UUID, account: UUID) -> None:
    """Those that it sent, which would otherwise work again if it got its role back."""
    sent = Invitation.objects.filter(club=club, invited_by=f"account:{account}", used=False)
    sent.filter(by_administrator=False).delete()


def member_role_events(profile: Profile) -> Iterator[Fact]:
    """Grant the member role to a present member's account, or revoke it from a former one's."""
    if profile.account_id:
        role = _role_in(profile.club, profile.account_id)
        if role is None and not profile.left:
            yield events.RoleGranted(profile.account_id, Role.MEMBER.value)
        elif role == Role.MEMBER and profile.left:
            yield events.RoleRevoked(profile.account_id)


def _role_in(club: UUID, account: UUID) -> str | None:
    return permissions.role_of(f"account:{account}", club)

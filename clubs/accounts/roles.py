"""Giving and taking away an account's role in a club."""

from collections.abc import Iterator
from uuid import UUID

from django.shortcuts import get_object_or_404

from clubs import events
from clubs.access import permissions
from clubs.access.permissions import May
from clubs.models import Post, Profile, Role, outranks
from clubs.queries import roll_of
from frame.phrases import phrase
from frame.refusals import Refused
from ledger.events import Fact
from ledger.store import Answer, Call, Ledger, execute


def grant_role(call: Call, club: UUID, account: UUID, role: str) -> Answer:
    """An account that already holds a higher role keeps it."""
    permissions.require(call.actor, permissions.to_appoint(role), club)

    def decide(ledger: Ledger) -> None:
        post = Post.objects.filter(stream=club, account_id=account).first()
        if outranks(role, post.role if post else None):
            ledger.append(club, events.RoleGranted(account, str(role)))

    return execute(call, club, ("grant_role", account, str(role)), decide)


def revoke_role(call: Call, club: UUID, account: UUID) -> Answer:
    """Staff who are on the members' list stay members."""
    permissions.require(call.actor, May.ORGANIZE, club)

    def decide(ledger: Ledger) -> None:
        post = get_object_or_404(Post, stream=club, account=account)
        permissions.require(call.actor, permissions.to_appoint(post.role), club)
        require_another_owner(post)
        ledger.append(club, events.RoleRevoked(account))
        if post.role == Role.MEMBER:
            Profile.objects.filter(club=club, account=account).update(account=None)
        elif profile := roll_of(club).filter(account=account).first():
            ledger.append(club, *settling_role(profile))

    return execute(call, club, ("revoke_role", account), decide)


def unlink_account(call: Call, club: UUID, person: UUID) -> Answer:
    """For a link that reached the wrong person, or a lost password. A staff role stays."""
    permissions.require(call.actor, May.ORGANIZE, club)

    def decide(ledger: Ledger) -> None:
        if account := get_object_or_404(roll_of(club), person=person).account_id:
            Profile.objects.filter(club=club, account=account).update(account=None)
            if Post.objects.filter(stream=club, account=account, role=Role.MEMBER).exists():
                ledger.append(club, events.RoleRevoked(account))

    return execute(call, club, ("unlink_account", person), decide)


def require_another_owner(post: Post) -> None:
    owners = Post.objects.filter(stream=post.stream, role=Role.OWNER)
    if post.role == Role.OWNER and owners.count() == 1:
        raise Refused("last_owner", phrase("A club needs an owner. Invite another one first."))


def settling_role(profile: Profile) -> Iterator[Fact]:
    """The member's role goes and comes with the membership. A staff role stays."""
    if profile.account_id:
        post = Post.objects.filter(stream=profile.club, account=profile.account_id).first()
        if post is None and not profile.left:
            yield events.RoleGranted(profile.account_id, Role.MEMBER.value)
        elif post and post.role == Role.MEMBER and profile.left:
            yield events.RoleRevoked(profile.account_id)

"""One-time links: the only way to an account."""

import secrets
from datetime import timedelta
from uuid import NAMESPACE_OID, UUID, uuid5

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from clubs.access import permissions
from clubs.access.authentication import hash_secret
from clubs.accounts import roles
from clubs.events import OwnerInvited
from clubs.models import LONGEST_NAME, Account, Club, Invitation, Profile, Role, outranks
from clubs.queries import members_of
from frame.phrases import phrase
from frame.refusals import Refused
from frame.text_input import clean_line
from ledger.store import SYSTEM, CommandContext, execute, lock

LIFETIME = timedelta(days=7)
LONGEST_PASSWORD = 200
# Locked while an account is made.
_USERNAMES = uuid5(NAMESPACE_OID, "usernames")


def invite(actor: str, club: UUID, role: str) -> str:
    """The token of a new link. It can't be shown again."""
    permissions.require(actor, permissions.to_appoint(role), club)
    return _issue(actor, club, role)


def invite_member(actor: str, club: UUID, person: UUID) -> str:
    """Whoever follows the link becomes this member. An earlier link for them stops working."""
    permissions.require(actor, permissions.May.ORGANIZE, club)
    if get_object_or_404(members_of(club), person=person).account_id:
        raise Refused("has_account", phrase("This member already has an account."))
    with transaction.atomic():
        Invitation.objects.filter(person=person).delete()
        return _issue(actor, club, Role.MEMBER, person_id=person)


def invite_owner(ctx: CommandContext, club: UUID) -> str:
    """The administrator's way into a club whose owners are gone. The club's staff can see it."""
    permissions.require_administrator(ctx.actor)
    get_object_or_404(Club, id=club)
    with transaction.atomic():
        execute(ctx, club, "invite_owner", lambda ledger: ledger.append(club, OwnerInvited()))
        Invitation.objects.filter(club=club, by_administrator=True, used=False).delete()
        return _issue(ctx.actor, club, Role.OWNER, by_administrator=True)


def invite_administrator(club: UUID | None = None) -> str | None:
    """The first link of an installation, which may also hand over `club`. None once it is used."""
    if Account.objects.filter(is_administrator=True).exists():
        return None
    with transaction.atomic():
        Invitation.objects.filter(makes_administrator=True).delete()
        return _issue(SYSTEM, club, Role.OWNER if club else "", makes_administrator=True)


def withdraw(actor: str, club: UUID, invitation_id: UUID) -> None:
    permissions.require(actor, permissions.May.ORGANIZE, club)
    invitation = get_object_or_404(open_invitations(), club=club, id=invitation_id)
    permissions.require(actor, permissions.to_appoint(invitation.role), club)
    invitation.delete()


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(used=False, expires__gt=timezone.now())


def still_works(invitation: Invitation) -> bool:
    """A link works only while its sender may still give that role."""
    club, sender = invitation.club_id, invitation.invited_by
    if invitation.by_administrator:
        return permissions.is_administrator(sender)
    if club and not permissions.may(sender, permissions.to_appoint(invitation.role), club):
        return False
    return not invitation.person_id or _invited_member(invitation).exists()


def find(token: str) -> Invitation:
    invitation = open_invitations().filter(token_hash=hash_secret(token)).first()
    if invitation is None or not still_works(invitation):
        raise _link_used_up()
    return invitation


def accept(token: str, account: Account) -> Invitation:
    with transaction.atomic():
        invitation = find(token)
        if invitation.person_id:
            _link(invitation, account)
        elif invitation.club_id and not invitation.makes_administrator:
            held = permissions.role_of(permissions.actor_of(account), invitation.club_id)
            if not outranks(invitation.role, held):
                cause = phrase(
                    "You already hold this role. The link is still good for someone else."
                )
                raise Refused("role_held", cause)
        if not open_invitations().filter(id=invitation.id).update(used=True):
            raise _link_used_up()
        if invitation.makes_administrator:
            Account.objects.filter(id=account.id).update(is_administrator=True)
            account.is_administrator = True
        if invitation.club_id:
            ctx = CommandContext(SYSTEM if invitation.by_administrator else invitation.invited_by)
            roles.grant_role(ctx, invitation.club_id, account.id, invitation.role)
    return invitation


def sign_up(token: str, username: str, password: str) -> tuple[Account, Invitation]:
    find(token)
    account = Account(username=clean_line(Account.normalize_username(username), LONGEST_NAME))
    if ":" in account.username:
        raise Refused("bad_username", phrase("A username can't have a colon in it."))
    try:
        validate_password(password, account)
    except ValidationError as error:
        cause = phrase("%(reasons)s", reasons=" ".join(error.messages))
        raise Refused("weak_password", cause) from None
    account.set_password(password)
    with transaction.atomic():
        lock([_USERNAMES])
        if Account.objects.named_like(account.username):
            raise Refused("username_taken", phrase("That username is taken."))
        account.save(force_insert=True)
        return account, accept(token, account)


def _invited_member(invitation: Invitation) -> QuerySet[Profile]:
    """The member whom it is for, unless they have since left, or got an account."""
    assert invitation.club_id
    return members_of(invitation.club_id).filter(person=invitation.person_id, account=None)


def _link(invitation: Invitation, account: Account) -> None:
    assert invitation.club_id
    lock([invitation.club_id])
    if permissions.person_of(permissions.actor_of(account), invitation.club_id):
        cause = phrase("Your account is already another member's in this club. Sign out first.")
        raise Refused("already_linked", cause)
    if not _invited_member(invitation).update(account=account):
        raise _link_used_up()


def _issue(actor: str, club: UUID | None, role: str, **details: object) -> str:
    token = secrets.token_hex(16)
    Invitation.objects.create(
        token_hash=hash_secret(token),
        club_id=club,
        role=role,
        invited_by=actor,
        expires=timezone.now() + LIFETIME,
        **details,
    )
    return token


def _link_used_up() -> Refused:
    return Refused("spent_link", phrase("This link has been used, or has expired."))

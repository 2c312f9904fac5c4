"""Who may do what. Every permission is decided here, and whatever is not granted is denied."""

from enum import Enum, auto
from typing import Any, NamedTuple
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from clubs.models import Account, ClosedClub, Role, RoleAssignment
from ledger import sql
from ledger.store import SYSTEM, length_of

STRANGER = "stranger"


class May(Enum):
    # Read its results, seasons, ratings and players' pages, and its members' names and units.
    SEE_CLUB = auto()
    # Read phones, birth years and the club's own columns.
    SEE_DETAILS = auto()
    # Record hands, see the cards of one in progress, penalise, correct and confirm.
    REFEREE = auto()
    # Edit the members, and run tournaments.
    ORGANIZE = auto()
    # Give and take any role.
    APPOINT = auto()


_GRANTS: dict[str, set[May]] = {
    Role.MEMBER: {May.SEE_CLUB},
    Role.REFEREE: {May.SEE_CLUB, May.SEE_DETAILS, May.REFEREE},
    Role.ORGANIZER: {May.SEE_CLUB, May.SEE_DETAILS, May.REFEREE, May.ORGANIZE},
    Role.OWNER: set(May),
}
# What a closed club still grants.
_ONLY_READ = {May.SEE_CLUB, May.SEE_DETAILS}

_RIGHTS = """SELECT role, EXISTS (SELECT 1 FROM clubs_closedclub WHERE stream = own.stream),
    EXISTS (SELECT 1 FROM clubs_profile WHERE club = own.stream AND account_id = own.account_id)
    FROM clubs_post AS own WHERE stream = %s AND account_id = %s"""
_OWN_PERSON = """SELECT person_id FROM clubs_profile AS own WHERE club = %s AND account_id = %s
    AND NOT EXISTS (SELECT 1 FROM clubs_alias WHERE stream = own.club AND person_id = own.person_id)
    ORDER BY person_id"""


class Rights(NamedTuple):
    """What an actor's role lets them do in a club."""

    granted: set[May]
    # Whether somebody with a role is one of its members too, and so may sit at a table.
    is_member: bool = False


def actor_of(user: Any) -> str:
    return f"account:{user.id}" if user.is_authenticated else STRANGER


def account_id(actor: str) -> UUID | None:
    kind, _, value = actor.partition(":")
    return UUID(value) if kind == "account" else None


def role_of(actor: str, club: UUID) -> str | None:
    account = account_id(actor)
    assignment = sql.find(RoleAssignment, stream=club, account_id=account) if account else None
    return assignment.role if assignment else None


def audience_of(user: Any, club: UUID) -> tuple[str | None, bool]:
    """Those for whom this is equal may do the same in the club."""
    return role_of(actor_of(user), club), user.is_authenticated and user.is_administrator


def person_of(actor: str, club: UUID) -> UUID | None:
    """The member who the account is, in this club."""
    account = account_id(actor)
    found = sql.run(_OWN_PERSON, club, account) if account else []
    return UUID(str(found[0][0])) if found else None


def rights_of(actor: str, club: UUID) -> Rights:
    """In one query, since every move asks."""
    if actor == SYSTEM:
        return Rights(set(May))
    account = account_id(actor)
    for role, closed, is_member in sql.run(_RIGHTS, club, account) if account else ():
        granted = _GRANTS.get(role, set())
        return Rights(granted & _ONLY_READ if closed else granted, bool(is_member))
    return Rights(set())


def may(actor: str, permission: May, club: UUID) -> bool:
    return permission in rights_of(actor, club).granted


def is_closed(club: UUID) -> bool:
    return sql.find(ClosedClub, stream=club) is not None


def require_open(club: UUID) -> None:
    """For the changes that take no role."""
    if is_closed(club):
        raise PermissionDenied(_("This club is closed. Its owner can open it again."))


def require(actor: str, permission: May, club: UUID) -> None:
    if not may(actor, permission, club):
        if role_of(actor, club):
            require_open(club)
        raise PermissionDenied


def may_read(actor: str, club: UUID, public: bool) -> bool:
    """Seating, results and ended hands: the club itself, or anyone if the organizer says so.

    An imported tournament's club has no stream, and so no roles. The administrator reads for it.
    """
    if (public and not is_closed(club)) or may(actor, May.SEE_CLUB, club):
        return True
    return is_administrator(actor) and not length_of(club)


def require_reader(actor: str, club: UUID, public: bool) -> None:
    if not may_read(actor, club, public):
        require(actor, May.SEE_CLUB, club)


def require_self_or(actor: str, permission: May, club: UUID, person: UUID) -> None:
    if person_of(actor, club) != person:
        require(actor, permission, club)


def still_concealed() -> PermissionDenied:
    return PermissionDenied(_("Only a referee may see a hand that is still in progress."))


def to_appoint(role: str) -> May:
    """What it takes to give or take `role`."""
    return May.ORGANIZE if role in (Role.REFEREE, Role.MEMBER) else May.APPOINT


def appointable_roles(actor: str, club: UUID) -> list[Role]:
    return [role for role in Role if may(actor, to_appoint(role), club)]


def is_administrator(actor: str) -> bool:
    """The administrator creates clubs and maintains the ledger, with no role in others' clubs."""
    account, administrators = account_id(actor), Account.objects.filter(is_administrator=True)
    return actor == SYSTEM or bool(account and administrators.filter(pk=account).exists())


def require_administrator(actor: str) -> None:
    if not is_administrator(actor):
        raise PermissionDenied


def may_close(actor: str, club: UUID) -> bool:
    """Close, reopen or delete it."""
    return role_of(actor, club) == Role.OWNER or is_administrator(actor)

"""What a club or an account has taken away, and how a restore takes it away again."""

from collections.abc import Iterable
from uuid import UUID

import msgspec
from django.contrib.auth.hashers import is_password_usable
from django.db.models import Value

from clubs import events
from clubs.access.permissions import is_closed
from clubs.aliases import aliases_of
from clubs.members.merging import undo_merge
from clubs.models import (
    Account,
    Alias,
    Club,
    Invitation,
    Person,
    Profile,
    Role,
    RoleAssignment,
    outranks,
)
from clubs.privacy.erasing import erase_again
from clubs.tokens.models import Token
from frame.phrases import phrase
from ledger.events import Fact
from ledger.models import StoredEvent
from ledger.revocations import Revocable, Values, by_scope, register_revocable, removed
from ledger.store import SYSTEM, CommandContext, execute

ERASURES = "erasures"


def register_revocables() -> None:
    kinds = {
        # Before erasing, so that a club whose owner was erased gets its new one.
        "roles": Revocable(phrase("Roles removed or lowered"), _roles, _lower, in_backups=True),
        ERASURES: Revocable(phrase("People erased"), _erased, _erase, True, in_backups=True),
        "passwords": Revocable(phrase("Passwords changed"), _passwords, _change, in_backups=True),
        "tokens": Revocable(phrase("API tokens revoked"), _tokens, _delete_tokens),
        "invitations": Revocable(phrase("Invitations used or withdrawn"), _invitations, _withdraw),
        "linked accounts": Revocable(phrase("Accounts unlinked from members"), _linked, _unlink),
        "closed clubs": Revocable(phrase("Clubs closed"), _open, _close),
        "player pages": Revocable(phrase("Players' pages made private"), _public, _make_private),
    }
    for name, kind in kinds.items():
        register_revocable(name, kind)


def _clubs() -> Iterable[UUID]:
    return Club.objects.values_list("id", flat=True)


def _append(club: UUID, *facts: Fact) -> None:
    execute(CommandContext(SYSTEM), club, "restore", lambda ledger: ledger.append(club, *facts))


def _roles() -> dict[str, Values]:
    """With an owner's username and password hash, for a backup that is older than the account."""
    fields = ("stream", "account", "role", "account__username", "account__password")
    rows = [
        (club, account, [role, *sign_in] if role == Role.OWNER else [role])
        for club, account, role, *sign_in in RoleAssignment.objects.values_list(*fields)
    ]
    return by_scope(_clubs(), rows)


def _lower(club: str, newer: Values) -> int:
    assignments, count = RoleAssignment.objects.filter(stream=club), 0
    for account, held in list(assignments.values_list("account", "role")):
        role, *_ = newer.get(str(account), [held]) or [None]
        if outranks(held, role):
            fact = events.RoleGranted(account, role) if role else events.RoleRevoked(account)
            _append(UUID(club), fact)
            count += 1
    if count and not assignments.filter(role=Role.OWNER).exists():
        for key, value in newer.items():
            if value and value[0] == Role.OWNER:
                _appoint_owner(UUID(club), UUID(key), *value[1:])
    return count


def _appoint_owner(club: UUID, account: UUID, username: str, password: str) -> None:
    """Whoever took over from a removed owner stays, or nobody could run the club."""
    new = Account(id=account, username=username, password=password)
    Account.objects.bulk_create([new], ignore_conflicts=True)
    if Account.objects.filter(id=account).exists():
        _append(club, events.RoleGranted(account, Role.OWNER.value))


def _erased() -> dict[str, Values]:
    """Every id of each person, since an older backup may have them as separate people."""
    found = by_scope(_clubs(), [])
    stored = StoredEvent.objects.filter(stream__in=list(found), type=events.PersonErased.type)
    for club in set(stored.values_list("stream", flat=True)):
        aliases = aliases_of(club)
        for payload in stored.filter(stream=club).order_by("seq").values_list("payload", flat=True):
            fact = msgspec.json.decode(payload, type=events.PersonErased)
            choices = {"blotted": fact.blotted, "spared": fact.spared}
            value = fact.blotted is None or msgspec.json.decode(msgspec.json.encode(choices))
            found[str(club)] |= dict.fromkeys(map(str, aliases.ids_of(fact.person)), value)
    return found


def _erase(scope: str, newer: Values) -> int:
    club, people, count = UUID(scope), [*map(UUID, newer)], 0
    for person in people:
        if not Person.objects.filter(id=person, erased=False).exists():
            continue
        ids = aliases_of(club).ids_of(person)
        if set(ids).issubset(people):
            person = ids[0]
        else:
            # The merge was undone later, and the other person was not erased.
            _separate(club, ids[0])
        # Here they may be in none of the club's lists, or its last owner: erasing refuses both.
        account = Profile.objects.get_or_create(person_id=person, club=club)[0].account_id
        if account and RoleAssignment.objects.filter(stream=club, account=account).exists():
            _append(club, events.RoleRevoked(account))
        choices = {} if (value := newer[str(person)]) is True else value
        erase_again(club, msgspec.convert({"person": person, **choices}, events.PersonErased))
        count += 1
    return count


def _separate(club: UUID, kept: UUID) -> None:
    for alias in Alias.objects.filter(stream=club, kept=kept):
        undo_merge(CommandContext(SYSTEM), club, kept, alias.person_id)
        _separate(club, alias.person_id)


def _passwords() -> dict[str, Values]:
    """A closed account has lost its username too."""
    return {
        str(account): {"password": password}
        | ({} if is_password_usable(password) else {"username": name})
        for account, name, password in Account.objects.values_list("id", "username", "password")
    }


def _change(account: str, newer: Values) -> int:
    fields = {name: value for name, value in newer.items() if value}
    # One that erasing has just closed stays closed.
    if not fields or not Account.objects.get(id=account).has_usable_password():
        return 0
    return Account.objects.filter(id=account).update(**fields)


def _tokens() -> dict[str, Values]:
    rows = Token.objects.values_list("account", "id", Value(True))
    return by_scope(Account.objects.values_list("id", flat=True), rows)


def _delete_tokens(account: str, newer: Values) -> int:
    return Token.objects.filter(id__in=removed(newer)).delete()[0]


def _invitations() -> dict[str, Values]:
    """The administrator's invitation may have no club."""
    rows = Invitation.objects.filter(used=False).values_list("club", "id", Value(True))
    return by_scope([None, *_clubs()], rows)


def _withdraw(club: str, newer: Values) -> int:
    return Invitation.objects.filter(id__in=removed(newer), used=False).update(used=True)


def _linked() -> dict[str, Values]:
    rows = Profile.objects.exclude(account=None).values_list("club", "person", "account")
    return by_scope(_clubs(), [(club, person, str(account)) for club, person, account in rows])


def _unlink(club: str, newer: Values) -> int:
    return Profile.objects.filter(person__in=newer).exclude(account=None).update(account=None)


def _public() -> dict[str, Values]:
    rows = Profile.objects.filter(public=True).values_list("club", "person", "public")
    return by_scope(_clubs(), rows)


def _make_private(club: str, newer: Values) -> int:
    return Profile.objects.filter(person__in=removed(newer), public=True).update(public=False)


def _open() -> dict[str, Values]:
    return {str(club): {} if is_closed(club) else {"open": True} for club in _clubs()}


def _close(club: str, newer: Values) -> int:
    if not removed(newer) or is_closed(UUID(club)):
        return 0
    _append(UUID(club), events.ClubClosed())
    return 1

"""What the administrator sees of every club, and what a club sees of the administrator's acts."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from clubs import events
from clubs.access import permissions
from clubs.models import Account, Alias, ClosedClub, Club, Profile, Role, RoleAssignment
from frame.phrases import Phrase, phrase
from ledger.models import StoredEvent, Stream

_ACTS = {
    events.OwnerInvited.type: phrase("The administrator invited a new owner"),
    events.ClubClosed.type: phrase("The club was closed"),
    events.ClubReopened.type: phrase("The club was opened again"),
}


class ListedClub(NamedTuple):
    id: UUID
    name: str
    owners: list[str]
    closed: bool


class OwnClub(NamedTuple):
    id: UUID
    name: str
    invented: bool
    closed: bool
    seq: int
    role: str | None
    person: UUID | None


class LogEntry(NamedTuple):
    time: datetime
    username: str
    what: Phrase


def all_clubs(actor: str) -> list[ListedClub]:
    permissions.require_administrator(actor)
    owners = defaultdict(list)
    held = RoleAssignment.objects.filter(role=Role.OWNER).order_by("account__username")
    for club, username in held.values_list("stream", "account__username"):
        owners[club].append(username)
    closed = set(ClosedClub.objects.values_list("stream", flat=True))
    # An imported tournament has a club row too, but no stream of its own.
    founded = StoredEvent.objects.filter(seq=1, type=events.ClubFounded.type).values("stream")
    clubs = Club.objects.filter(id__in=founded).order_by("name")
    return [ListedClub(each.id, each.name, owners[each.id], each.id in closed) for each in clubs]


def own_clubs(actor: str, clubs: Sequence[Club]) -> list[OwnClub]:
    """With what the actor is in each, in the same few queries however many there are."""
    account, ids = permissions.account_id(actor), [club.id for club in clubs]
    roles = dict(RoleAssignment.objects.filter(account=account).values_list("stream", "role"))
    merged = Alias.objects.filter(stream__in=ids).values("person")
    profiles = Profile.objects.filter(club__in=ids, account=account).exclude(person__in=merged)
    people = dict(profiles.values_list("club", "person"))
    closed = set(ClosedClub.objects.filter(stream__in=ids).values_list("stream", flat=True))
    lengths = Stream.lengths_of(ids)
    return [
        OwnClub(
            id=club.id,
            name=club.name,
            invented=club.invented,
            closed=club.id in closed,
            seq=lengths[club.id],
            role=roles.get(club.id),
            person=people.get(club.id),
        )
        for club in clubs
    ]


def log_of(club: UUID) -> Iterator[LogEntry]:
    """The newest first."""
    rows = list(StoredEvent.objects.filter(stream=club, type__in=_ACTS).order_by("-seq")[:50])
    accounts = Account.objects.in_bulk({permissions.account_id(row.actor) for row in rows} - {None})
    for row in rows:
        account = accounts.get(permissions.account_id(row.actor))
        username = account.username if account else ""
        yield LogEntry(datetime.fromisoformat(row.time), username, _ACTS[row.type])

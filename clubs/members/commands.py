"""What people can do to a club."""

from collections.abc import Sequence
from uuid import UUID

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone

from clubs import events
from clubs.access import permissions
from clubs.access.permissions import May
from clubs.members.details import Details, clean_details
from clubs.members.people import profile_in
from clubs.members.profiles import change_guest, settling_role, write_members
from clubs.models import LONGEST_TITLE, Club, Post, Profile, Role, outranks
from clubs.names.namesakes import refuse_namesakes
from clubs.queries import members_of, roll_of
from frame.phrases import phrase
from frame.refusals import Refused
from frame.texts import clean_line
from ledger.store import Answer, Call, Ledger, execute

MOST_NAMES_AT_ONCE = 2000


def found_club(call: Call, name: str, invented: bool = False) -> Answer:
    permissions.require_administrator(call.actor)
    name = clean_line(name, LONGEST_TITLE)
    club = call.stream_id("club")

    def decide(ledger: Ledger) -> Answer:
        Club.objects.create(id=club, name=name, invented=invented)
        ledger.append(club, events.ClubFounded())
        if founder := permissions.account_id(call.actor):
            ledger.append(club, events.RoleGranted(founder, Role.OWNER.value))
        return {"id": club}

    return execute(call, club, ("found", name), decide)


def rename_club(actor: str, club: UUID, name: str) -> None:
    permissions.require(actor, May.APPOINT, club)
    Club.objects.filter(id=club).update(name=clean_line(name, LONGEST_TITLE))


def add_members(call: Call, club: UUID, names: Sequence[str], namesakes: bool = False) -> Answer:
    return add_people(call, club, [{"name": name} for name in names], namesakes)


def add_people(call: Call, club: UUID, people: Sequence[Details], namesakes: bool) -> Answer:
    """Without `namesakes`, a name that is already there is taken for a list pasted twice."""
    permissions.require(call.actor, May.ORGANIZE, club)
    if not 1 <= len(people) <= MOST_NAMES_AT_ONCE:
        cause = phrase("Give from 1 to %(limit)s names at a time.", limit=MOST_NAMES_AT_ONCE)
        raise Refused("bad_count", cause)
    rows = [clean_details(each) for each in people]

    def decide(ledger: Ledger) -> Answer:
        if not namesakes:
            present = members_of(club).values_list("person__name", flat=True)
            new = [(row["name"], None) for row in rows]
            refuse_namesakes([(name, None) for name in present], new)
        return {"people": write_members(ledger, club, rows)}

    return execute(call, club, ("add_members", rows, namesakes), decide)


def save_members(call: Call, club: UUID, rows: Sequence[Details]) -> Answer:
    """Add each row without a `person`, and change each with one: all of them, or none."""
    permissions.require(call.actor, May.ORGANIZE, club)
    cleaned = [clean_details(row) for row in rows]
    return execute(
        call,
        club,
        ("save_members", cleaned),
        lambda ledger: {"people": write_members(ledger, club, cleaned)},
    )


def change_details(call: Call, club: UUID, person: UUID, details: Details) -> Answer:
    """Of one member, or one guest."""
    permissions.require(call.actor, May.ORGANIZE, club)
    row = clean_details({**details, "person": person})

    def decide(ledger: Ledger) -> None:
        profile = profile_in(club, person)
        if profile.number:
            write_members(ledger, club, [row])
        else:
            change_guest(profile, row)

    return execute(call, club, ("change_details", row), decide)


def remove_member(call: Call, club: UUID, person: UUID) -> Answer:
    return _set_leaving(call, club, person, present=False)


def rejoin_member(call: Call, club: UUID, person: UUID) -> Answer:
    return _set_leaving(call, club, person, present=True)


def set_public(actor: str, club: UUID, person: UUID, public: bool) -> None:
    """The player's own choice, which an organizer may record on their word."""
    permissions.require_self_or(actor, May.ORGANIZE, club, person)
    if not roll_of(club).filter(person=person).update(public=public):
        raise Http404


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


def _set_leaving(call: Call, club: UUID, person: UUID, present: bool) -> Answer:
    permissions.require(call.actor, May.ORGANIZE, club)

    def decide(ledger: Ledger) -> None:
        profile = get_object_or_404(roll_of(club), person=person)
        if (profile.left is None) != present:
            today = timezone.localdate()
            left = None if present else max(today, profile.joined or today)
            write_members(ledger, club, [{"person": person, "left": left}])

    return execute(call, club, ("set_leaving", person, present), decide)

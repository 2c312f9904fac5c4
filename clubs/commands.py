"""What people can do to a club."""

from collections.abc import Sequence
from uuid import UUID

from django.http import Http404

from clubs import access, events
from clubs.access import May
from clubs.models import LONGEST_NAME, LONGEST_TITLE, Club, Membership, Person, Post, Role, outranks
from clubs.namesakes import refuse_namesakes
from frame.phrases import phrase
from frame.refusals import Refused
from frame.texts import clean_line
from ledger.store import Answer, Call, Ledger, execute

MOST_NAMES_AT_ONCE = 2000


def found_club(call: Call, name: str, invented: bool = False) -> Answer:
    access.require_administrator(call.actor)
    name = clean_line(name, LONGEST_TITLE)
    club = call.stream_id("club")

    def decide(ledger: Ledger) -> Answer:
        Club.objects.create(id=club, name=name, invented=invented)
        ledger.append(club, events.ClubFounded())
        if founder := access.account_id(call.actor):
            ledger.append(club, events.RoleGranted(founder, Role.OWNER.value))
        return {"id": club}

    return execute(call, club, ("found", name), decide)


def rename_club(actor: str, club: UUID, name: str) -> None:
    access.require(actor, May.APPOINT, club)
    Club.objects.filter(id=club).update(name=clean_line(name, LONGEST_TITLE))


def add_members(call: Call, club: UUID, names: Sequence[str], namesakes: bool = False) -> Answer:
    """Without `namesakes`, a name that is already there is taken for a list pasted twice."""
    access.require(call.actor, May.ORGANIZE, club)
    if not 1 <= len(names) <= MOST_NAMES_AT_ONCE:
        cause = phrase("Give from 1 to %(limit)s names at a time.", limit=MOST_NAMES_AT_ONCE)
        raise Refused("bad_count", cause)
    names = [clean_line(name, LONGEST_NAME) for name in names]

    def decide(ledger: Ledger) -> Answer:
        members = Membership.objects.filter(stream=club)
        if not namesakes:
            present = members.filter(active=True).values_list("person__name", flat=True)
            refuse_namesakes([(name, None) for name in present], [(name, None) for name in names])
        people = Person.objects.bulk_create(Person(name=name) for name in names)
        numbered = enumerate(people, members.count() + 1)
        ledger.append(club, *(events.MemberJoined(each.id, number) for number, each in numbered))
        return {"people": [person.id for person in people]}

    return execute(call, club, ("add_members", names, namesakes), decide)


def rename_member(actor: str, club: UUID, person: UUID, name: str) -> None:
    """Names are not in the ledger, so this is no event."""
    access.require(actor, May.ORGANIZE, club)
    _require_member(club, person)
    Person.objects.filter(id=person).update(name=clean_line(name, LONGEST_NAME))


def remove_member(call: Call, club: UUID, person: UUID) -> Answer:
    access.require(call.actor, May.ORGANIZE, club)

    def decide(ledger: Ledger) -> None:
        _require_member(club, person)
        ledger.append(club, events.MemberLeft(person))

    return execute(call, club, ("remove_member", person), decide)


def grant_role(call: Call, club: UUID, account: UUID, role: str) -> Answer:
    """An account that already holds a higher role keeps it."""
    access.require(call.actor, access.to_appoint(role), club)

    def decide(ledger: Ledger) -> None:
        post = Post.objects.filter(stream=club, account_id=account).first()
        if outranks(role, post.role if post else None):
            ledger.append(club, events.RoleGranted(account, str(role)))

    return execute(call, club, ("grant_role", account, str(role)), decide)


def revoke_role(call: Call, club: UUID, account: UUID) -> Answer:
    access.require(call.actor, May.ORGANIZE, club)

    def decide(ledger: Ledger) -> None:
        posts = Post.objects.filter(stream=club)
        post = posts.filter(account_id=account).first()
        if post is None:
            raise Http404
        access.require(call.actor, access.to_appoint(post.role), club)
        if post.role == Role.OWNER and posts.filter(role=Role.OWNER).count() == 1:
            raise Refused("last_owner", phrase("A club needs an owner. Invite another one first."))
        ledger.append(club, events.RoleRevoked(account))

    return execute(call, club, ("revoke_role", account), decide)


def _require_member(club: UUID, person: UUID) -> None:
    if not Membership.objects.filter(stream=club, person_id=person, active=True).exists():
        raise Http404

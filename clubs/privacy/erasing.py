"""Erasing a person. The ledger holds only their id, so their results stay and it still verifies."""

from collections.abc import Callable
from typing import NamedTuple
from uuid import UUID

from axes.models import AccessAttempt
from django.db.models.functions import Lower

from clubs import events
from clubs.access import permissions
from clubs.access.permissions import May
from clubs.accounts.roles import require_another_owner
from clubs.aliases import aliases_of
from clubs.hooks import ERASERS, Erasure
from clubs.members.listing import possible_duplicates_of
from clubs.members.people import everyone_in, profile_in
from clubs.models import Account, Club, Invitation, Person, Profile, RoleAssignment
from clubs.names.pinyin import plain
from clubs.privacy import free_text
from clubs.privacy.scrubbing import places_named_like, scrubber
from clubs.queries import role_assignments
from ledger.jobs import enqueue
from ledger.models import StoredEvent
from ledger.store import Answer, CommandContext, Ledger, execute

# The same in both languages, since a name is stored once.
NAMELESS = "匿名 Anonymous {}"


class Lookalikes(NamedTuple):
    """Other entries and accounts with the same name or phone, which erasing leaves alone."""

    doubles: list[Profile]
    usernames: list[str]


def lookalikes_of(profile: Profile) -> Lookalikes:
    name = plain(profile.person.name)

    def stays(account: Account) -> bool:
        if account == profile.account:
            return _is_used_elsewhere(account, profile.club)
        return name in plain(account.username)

    accounts = [assignment.account for assignment in role_assignments(profile.club)]
    usernames = [each.username for each in accounts if stays(each)]
    return Lookalikes(possible_duplicates_of(profile), usernames)


def erase(ctx: CommandContext, club: UUID, person: UUID) -> Answer:
    permissions.require(ctx.actor, May.ORGANIZE, club)

    def decide(ledger: Ledger) -> Answer:
        profile = profile_in(club, person)
        people = aliases_of(club).ids_of(person)
        scrub = _scrubber_for(club, people)
        if profile.account:
            _close_account(profile.account, ctx, ledger, club)
        _forget_sign_ins(scrub, profile.account)
        for eraser in (*free_text.ERASERS, *ERASERS):
            eraser(Erasure(club, people, scrub))
        ledger.append(club, events.PersonErased(person))
        erased = StoredEvent.objects.filter(stream=club, type=events.PersonErased.type).count()
        name = NAMELESS.format(erased)
        Invitation.objects.filter(person__in=people).delete()
        Profile.objects.filter(person__in=people).delete()
        Person.objects.filter(id__in=people).update(name=name, reading="", erased=True)
        # One job for each person: a vacuum that is already running would miss this erasure.
        enqueue(free_text.VACUUM_JOB, person)
        return {"name": name}

    return execute(ctx, club, ("erase", person), decide)


def _scrubber_for(club: UUID, people: list[UUID]) -> Callable[[str], str]:
    names = list(Person.objects.filter(id__in=people).values_list("name", flat=True))
    everyone = everyone_in(club)
    units = {Club.objects.get(id=club).name, *(each.unit for each in everyone)}
    return scrubber(
        names,
        Profile.objects.filter(person__in=people).values_list("phone", flat=True),
        [*(each.person.name for each in everyone), *places_named_like(names, units)],
    )


def _close_account(account: Account, ctx: CommandContext, ledger: Ledger, club: UUID) -> None:
    if assignment := RoleAssignment.objects.filter(stream=club, account=account).first():
        permissions.require(ctx.actor, permissions.to_appoint(assignment.role), club)
        require_another_owner(assignment)
        ledger.append(club, events.RoleRevoked(account.id))
    if not _is_used_elsewhere(account, club):
        # Deleting takes with it whatever hangs on the account. Events still name its id.
        Account.objects.filter(id=account.id).delete()
        closed = Account(id=account.id, username=NAMELESS.format(account.id.hex[:12]))
        closed.set_unusable_password()
        closed.save()


def _is_used_elsewhere(account: Account, club: UUID) -> bool:
    """One club can't close an account that its holder uses elsewhere."""
    return (
        account.is_administrator
        or RoleAssignment.objects.filter(account=account).exclude(stream=club).exists()
        or Profile.objects.filter(account=account).exclude(club=club).exists()
    )


def _forget_sign_ins(scrub: Callable[[str], str], account: Account | None) -> None:
    """Wrong passwords are counted by the name that was typed. A living account keeps its count."""
    living = Account.objects.values_list(Lower("username"))
    for attempt in AccessAttempt.objects.exclude(username__in=living):
        typed = attempt.username or ""
        if scrub(typed) != typed or (account and typed == account.username.lower()):
            attempt.delete()

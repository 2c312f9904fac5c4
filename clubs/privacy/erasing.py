"""Erasing a person. The ledger holds only their id, so their results stay and it still verifies."""

from collections.abc import Callable, Collection
from typing import NamedTuple
from uuid import UUID

from axes.models import AccessAttempt
from django.db.models.functions import Lower
from msgspec.structs import replace

from clubs import events
from clubs.access import permissions
from clubs.access.permissions import May
from clubs.accounts.roles import require_another_owner
from clubs.hooks import ERASERS, Erasure
from clubs.members.listing import possible_duplicates_of
from clubs.members.people import profile_in
from clubs.models import Account, Invitation, Person, Profile, RoleAssignment
from clubs.names.pinyin import plain
from clubs.privacy import free_text
from clubs.privacy.mentions import Mention, Mentions, ids_to_erase
from clubs.queries import role_assignments
from frame.phrases import phrase
from frame.refusals import Refused
from ledger.jobs import enqueue
from ledger.models import StoredEvent
from ledger.store import SYSTEM, Answer, CommandContext, Ledger, execute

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
    erased = ids_to_erase(profile.club, profile.pk)
    doubles = [each for each in possible_duplicates_of(profile) if each.pk not in erased]
    return Lookalikes(doubles, usernames)


def mentions_of(actor: str, club: UUID, person: UUID) -> list[Mention]:
    permissions.require(actor, May.ORGANIZE, club)
    return Mentions(club, profile_in(club, person).pk).listed()


def erase(
    ctx: CommandContext, club: UUID, person: UUID, blot: Collection[UUID] | None = None
) -> Answer:
    """`blot` are the mentions to take the name out of. Without it, those that are suggested."""
    permissions.require(ctx.actor, May.ORGANIZE, club)

    def decide(ledger: Ledger) -> Answer:
        listed = mentions_of(ctx.actor, club, person)
        chosen = {each.id for each in listed if each.suggested} if blot is None else {*blot}
        if not chosen <= {each.id for each in listed}:
            cause = phrase(
                "A text that you chose no longer holds the name. Look at the list again."
            )
            raise Refused("no_mention", cause)
        spared = [each.id for each in listed if each.id not in chosen]
        name = _carry_out(ctx, ledger, club, events.PersonErased(person, sorted(chosen), spared))
        return {"name": name, "spared": len(spared)}

    request = ("erase", person, None if blot is None else sorted(blot))
    return execute(ctx, club, request, decide)


def erase_again(club: UUID, fact: events.PersonErased) -> None:
    """In a backup's data. A text that only the backup has is treated as suggested."""
    ctx = CommandContext(SYSTEM)

    def decide(ledger: Ledger) -> None:
        blotted = fact.blotted
        if blotted is not None:
            sure = {each.id for each in mentions_of(SYSTEM, club, fact.person) if each.suggested}
            blotted = sorted({*blotted, *sure} - {*fact.spared})
        _carry_out(ctx, ledger, club, replace(fact, blotted=blotted))

    execute(ctx, club, "erase_again", decide)


def _carry_out(ctx: CommandContext, ledger: Ledger, club: UUID, fact: events.PersonErased) -> str:
    profile, mentions = profile_in(club, fact.person), Mentions(club, fact.person)
    people = mentions.people
    if profile.account:
        _close_account(profile.account, ctx, ledger, club)
    _forget_sign_ins(mentions.scrub, profile.account)
    for eraser in ERASERS:
        eraser(Erasure(club, people))
    mentions.blot(lambda text: fact.blotted is None or text in fact.blotted)
    # Stored answers are copies that nobody chooses among, and a name there may be the namesake's.
    scrub = mentions.scrub_phone if mentions.has_namesake else mentions.scrub
    free_text.scrub_receipts(club, scrub)
    free_text.scrub_jobs(club, scrub)
    ledger.append(club, fact)
    name = NAMELESS.format(StoredEvent.objects.filter(stream=club, type=fact.type).count())
    Invitation.objects.filter(person__in=people).delete()
    Profile.objects.filter(person__in=people).delete()
    Person.objects.filter(id__in=people).update(name=name, reading="", erased=True)
    # One job for each person: a vacuum that is already running would miss this erasure.
    enqueue(free_text.VACUUM_JOB, fact.person)
    return name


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

"""Adding, changing and removing members."""

from collections.abc import Sequence
from uuid import UUID

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone

from clubs.access import permissions
from clubs.access.permissions import May
from clubs.members.details import clean_details
from clubs.members.directory import directory_of_members
from clubs.members.people import profile_in
from clubs.members.profiles import change_guest, write_members
from clubs.models import Person
from clubs.names.details import Details
from clubs.names.matching import KnownPerson, name_key
from clubs.names.namesakes import refuse_namesakes, taken_as_another
from clubs.names.spelling import spelling_key
from clubs.queries import all_members_of
from frame.phrases import phrase
from frame.refusals import Refused
from ledger.store import Answer, CommandContext, Ledger, execute

MOST_NAMES_AT_ONCE = 2000


def add_members(
    ctx: CommandContext, club: UUID, names: Sequence[str], namesakes: bool = False
) -> Answer:
    return add_people(ctx, club, [{"name": name} for name in names], namesakes)


def add_people(
    ctx: CommandContext, club: UUID, people: Sequence[Details], namesakes: bool
) -> Answer:
    """Without `namesakes`, a name that is already there is taken for a list pasted twice."""
    permissions.require(ctx.actor, May.ORGANIZE, club)
    if not 1 <= len(people) <= MOST_NAMES_AT_ONCE:
        cause = phrase("Give from 1 to %(limit)s names at a time.", limit=MOST_NAMES_AT_ONCE)
        raise Refused("bad_count", cause)
    rows = [clean_details(each) for each in people]

    def decide(ledger: Ledger) -> Answer:
        if not namesakes:
            refuse_namesakes(_already_there(club, rows))
        return {"people": write_members(ledger, club, rows)}

    return execute(ctx, club, ("add_members", rows, namesakes), decide)


def save_members(ctx: CommandContext, club: UUID, rows: Sequence[Details]) -> Answer:
    """Add each row without a `person`, and change each with one: all of them, or none."""
    permissions.require(ctx.actor, May.ORGANIZE, club)
    cleaned = [clean_details(row) for row in rows]

    def decide(ledger: Ledger) -> Answer:
        _ask_about_names(ledger, club, cleaned)
        return {"people": write_members(ledger, club, cleaned)}

    return execute(ctx, club, ("save_members", cleaned), decide)


def change_details(ctx: CommandContext, club: UUID, person: UUID, details: Details) -> Answer:
    """Of one member, or one guest."""
    permissions.require(ctx.actor, May.ORGANIZE, club)
    row = clean_details({**details, "person": person})

    def decide(ledger: Ledger) -> None:
        profile = profile_in(club, person)
        _ask_about_names(ledger, club, [row])
        if profile.number:
            write_members(ledger, club, [row])
        else:
            change_guest(profile, row)

    return execute(ctx, club, ("change_details", row), decide)


def remove_member(ctx: CommandContext, club: UUID, person: UUID, keep_role: bool = False) -> Answer:
    """An official's role ends with the membership, unless an owner keeps it."""
    if keep_role:
        permissions.require(ctx.actor, May.APPOINT, club)
    return _set_leaving(ctx, club, person, present=False, keep_role=keep_role)


def rejoin_member(ctx: CommandContext, club: UUID, person: UUID) -> Answer:
    return _set_leaving(ctx, club, person, present=True)


def set_public(actor: str, club: UUID, person: UUID, public: bool) -> None:
    """The player's own choice, which an organizer may record on their word."""
    permissions.require_self_or(actor, May.ORGANIZE, club, person)
    if public:
        permissions.require_open(club)
    if not all_members_of(club).filter(person=person).update(public=public):
        raise Http404


def _already_there(club: UUID, rows: Sequence[Details]) -> list[KnownPerson]:
    directory, found = directory_of_members(club), []
    for row in rows:
        found += directory.bearers(row["name"]) or directory.identify(row).candidates
        directory.add(KnownPerson(Details(name=row["name"])))
    return found


def _ask_about_names(ledger: Ledger, club: UUID, rows: Sequence[Details]) -> None:
    """Before somebody is added or renamed with nothing to tell them from a member."""
    stored = Person.objects.in_bulk([row["person"] for row in rows if "person" in row])
    named = [
        row
        for row in rows
        if "person" not in row
        or (
            ("name" in row and row["person"] in stored)
            and name_key(row) != spelling_key(stored[row["person"]].name)
        )
    ]
    if not named:
        return
    directory = directory_of_members(club)
    for row in named:
        if "person" in row:
            others = [each for each in directory.bearers(row["name"]) if each.id != row["person"]]
        else:
            others = [each for each in directory.identify(row).candidates if each.fits(row)]
        ledger.preview.ask(*taken_as_another(row["name"], others))


def _set_leaving(
    ctx: CommandContext, club: UUID, person: UUID, present: bool, keep_role: bool = False
) -> Answer:
    permissions.require(ctx.actor, May.ORGANIZE, club)

    def decide(ledger: Ledger) -> None:
        profile = get_object_or_404(all_members_of(club), person=person)
        if (profile.left is None) != present:
            today = timezone.localdate()
            left = None if present else max(today, profile.joined or today)
            write_members(ledger, club, [{"person": person, "left": left}], keep_role)

    return execute(ctx, club, ("set_leaving", person, present, keep_role), decide)

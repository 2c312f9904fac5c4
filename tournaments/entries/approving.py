"""Entering those who signed up, each as the person that they are."""

from collections.abc import Mapping, Sequence
from uuid import UUID

from clubs.aliases import Aliases
from clubs.members.details import clean_details
from clubs.members.merging import write_merge
from clubs.members.people import guests_of
from clubs.members.profiles import change_guest
from clubs.models import Profile
from clubs.names.details import Details
from frame.phrases import phrase
from frame.refusals import Refused
from ledger.store import Ledger
from tournaments.domain import events
from tournaments.domain.state import Entrant, TournamentState
from tournaments.entries.applicants import NEW, Queued, queue_of
from tournaments.entries.commands import Units, enter
from tournaments.entries.identities import Identities
from tournaments.models import Applicant


def approve_sign_ups(
    ledger: Ledger, state: TournamentState, rows: Sequence[Applicant], who: Mapping[UUID, str]
) -> list[int]:
    """A known person's sign-up is merged into them, so that it is exported and erased with them."""
    known, queue = Identities(state), {each.application.person: each for each in queue_of(state)}
    people = _settled([queue[row.person_id] for row in rows], who, known.aliases)
    guests = {each.pk: each for each in guests_of(known.club)}
    for own, person in people.items():
        if own in guests:
            _keep_details(guests[own], queue[own].given)
        if known.aliases[own] != person:
            write_merge(ledger, known.club, person, own)
    numbers = {person: each.number for person, each in known.entered.items()}
    _require_playing([known.entered[person] for person in people.values() if person in numbers])
    new = {people[row.person_id]: row.unit for row in rows if people[row.person_id] not in numbers}
    if new:
        own_units = {p: known.people.get(p, {}).get("unit", "") for p in new}
        units = Units(state.id)
        listed = [(person, unit or units.id_of(own_units[person])) for person, unit in new.items()]
        numbers |= zip(new, enter(ledger, state, listed), strict=True)
    matched = [events.SignUpMatched(own, numbers[p]) for own, p in people.items() if own != p]
    ledger.append(state.id, *matched)
    return [numbers[person] for person in people.values()]


def _settled(
    queue: Sequence[Queued], who: Mapping[UUID, str], aliases: Aliases
) -> dict[UUID, UUID]:
    """The person to enter for each sign-up."""
    people, doubts = {}, []
    for application, taken_as, candidates, _ in queue:
        allowed = {str(each.person): each.person for each in candidates}
        if application.person not in aliases:
            allowed[NEW] = application.person
        if person := allowed.get(who.get(application.person, taken_as)):
            people[application.person] = person
        else:
            doubts.append(application.name)
    if doubts:
        cause = phrase(
            "Nobody was approved. Say who these are first: %(names)s.", names=doubts[:20]
        )
        raise Refused("unsettled", cause)
    return people


def _require_playing(entrants: Sequence[Entrant]) -> None:
    for each in entrants:
        if each.withdrawn:
            cause = phrase(
                "%(name)s is entered as number %(entry)s, and has withdrawn. "
                "Let them come back first.",
                name=each.name,
                entry=each.number,
            )
            raise Refused("withdrawn", cause)


def _keep_details(profile: Profile, details: Details) -> None:
    given = clean_details(details)
    kept = Details(
        phone=profile.phone or given.get("phone", ""),
        unit=profile.unit or given["unit"],
        sex=profile.sex or given.get("sex", ""),
        birth_year=profile.birth_year or given.get("birth_year"),
    )
    change_guest(profile, kept)

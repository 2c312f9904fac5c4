"""Who each sign-up may be. Only organizers are told."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from uuid import UUID

from clubs.members.directory import details_of, known_people
from clubs.members.people import everyone_in
from clubs.models import Alias, Profile
from clubs.names.details import Details
from clubs.names.matching import Directory, Identity, KnownPerson
from clubs.names.namesakes import describe
from frame.phrases import Phrase, phrase
from ledger.notes import words_of
from tournaments.domain.state import TournamentState
from tournaments.entries.identities import Identities
from tournaments.entries.models import SignUpDetails
from tournaments.models import Applicant, Entry, Substitute, Tournament, Unit
from tournaments.queries import Application, applications

# The answer for a sign-up that is nobody whom the club knows.
NEW = "new"


class Candidate(NamedTuple):
    person: UUID
    name: str
    number: str
    unit: str
    phone: str
    entry: int | None
    told: Phrase


class Queued(NamedTuple):
    application: Application
    # Whom approving enters: a candidate's id, NEW, or nothing until the organizer says.
    taken_as: str
    candidates: list[Candidate]
    given: Details


def queue_of(state: TournamentState) -> list[Queued]:
    waiting = applications(state)
    if not waiting:
        return []
    known = Identities(state, besides=[each.person for each in waiting])
    given = _details_given(waiting)
    found = [_identity(known, each.person, given[each.person]) for each in waiting]
    claims = Counter(each.sure.id for each in found if each.sure)

    def taken_as(identity: Identity) -> str:
        if identity.sure and claims[identity.sure.id] == 1:
            return str(identity.sure.id)
        return "" if identity.candidates else NEW

    return [
        Queued(
            each,
            taken_as(identity),
            [_candidate(known, k) for k in identity.candidates],
            given[each.person],
        )
        for each, identity in zip(waiting, found, strict=True)
    ]


def unmerged_sign_ups(club: UUID, person: UUID) -> list[UUID]:
    """Those that wait or were declined, and that approving would take to be this person."""
    held = Tournament.objects.filter(club=club).values("stream")
    rows = Applicant.objects.filter(stream__in=held, person__erased=False).exclude(state="entered")
    for own in (Entry, Substitute, Profile, Alias):
        rows = rows.exclude(person__in=own._default_manager.values("person"))
    unanswered = list(rows.select_related("person"))
    if not unanswered:
        return []
    own_ids = {row.person_id for row in unanswered}
    others = (details_of(each) for each in everyone_in(club) if each.pk not in own_ids)
    directory = Directory(known_people(club, others))
    named = Unit.objects.filter(tournament__in=held).values_list("id", "name")
    units: dict[UUID | None, str] = dict(named)
    contacts = words_of(row.contact for row in unanswered)
    given = _details_given(
        Application(r.person_id, r.person.name, units.get(r.unit, ""), contacts[r.contact], 0)
        for r in unanswered
    )
    found = ((own, directory.identify(details).sure) for own, details in given.items())
    return [own for own, sure in found if sure and sure.id == person]


def contacts_given(stream: UUID, people: Sequence[UUID]) -> list[str]:
    """What one person, under any of their ids, wrote when signing up."""
    notes = Applicant.objects.filter(stream=stream, person__in=people).values_list("contact")
    return sorted(filter(None, words_of([note for (note,) in notes]).values()))


def _details_given(applications: Iterable[Application]) -> dict[UUID, Details]:
    """A contact without a digit is no phone, and stays with the sign-up."""
    found = {}
    for person, name, unit, contact, _ in applications:
        found[person] = Details(name=name, unit=unit)
        if any(map(str.isdecimal, contact)):
            found[person]["phone"] = contact
    for row in SignUpDetails.objects.filter(person__in=found):
        found[row.pk] |= Details(sex=row.sex, birth_year=row.birth_year)
    return found


def _identity(known: Identities, person: UUID, given: Details) -> Identity:
    if merged := known.people.get(known.aliases[person]):
        return Identity(kept := KnownPerson(merged), [kept])
    return known.of(given)


def _candidate(known: Identities, person: KnownPerson) -> Candidate:
    entrant, details, told = known.entry_of(person), person.details, describe(person)
    if entrant:
        told = phrase(
            "%(who)s, already entered as number %(entry)s", who=told, entry=entrant.number
        )
    return Candidate(
        person.id,
        details["name"],
        details.get("number", ""),
        details.get("unit", ""),
        details.get("phone", ""),
        entrant.number if entrant else None,
        told,
    )

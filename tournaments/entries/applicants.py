"""Who each sign-up may be. Only organizers are told."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from clubs.names.details import Details
from clubs.names.matching import Identity, KnownPerson
from clubs.names.namesakes import describe
from frame.phrases import Phrase, phrase
from ledger.notes import words_of
from tournaments.domain.state import TournamentState
from tournaments.entries.identities import Identities
from tournaments.models import Applicant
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


def queue_of(state: TournamentState) -> list[Queued]:
    waiting = applications(state)
    if not waiting:
        return []
    known = Identities(state, besides=[each.person for each in waiting])
    found = [_identity(known, each) for each in waiting]
    claims = Counter(each.sure.id for each in found if each.sure)

    def taken_as(identity: Identity) -> str:
        if identity.sure and claims[identity.sure.id] == 1:
            return str(identity.sure.id)
        return "" if identity.candidates else NEW

    return [
        Queued(each, taken_as(identity), [_candidate(known, k) for k in identity.candidates])
        for each, identity in zip(waiting, found, strict=True)
    ]


def details_given(application: Application) -> Details:
    """A contact without a digit is no phone, and stays with the sign-up."""
    phone = application.contact if any(map(str.isdecimal, application.contact)) else ""
    given = Details(name=application.name, unit=application.unit)
    return given | {"phone": phone} if phone else given


def contacts_given(stream: UUID, people: Sequence[UUID]) -> list[str]:
    """What one person, under any of their ids, wrote when signing up."""
    notes = Applicant.objects.filter(stream=stream, person__in=people).values_list("contact")
    return sorted(filter(None, words_of([note for (note,) in notes]).values()))


def _identity(known: Identities, application: Application) -> Identity:
    if merged := known.people.get(known.aliases[application.person]):
        return Identity(kept := KnownPerson(merged), [kept])
    return known.of(details_given(application))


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

"""The public sign-up, and the organizer's answers to it."""

from collections.abc import Mapping, Sequence
from uuid import UUID, uuid4

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from clubs.access.permissions import May
from clubs.members.details import clean_details
from clubs.models import LONGEST_TITLE, Person
from clubs.names.details import Details
from clubs.names.matching import Directory, KnownPerson
from frame.phrases import phrase
from frame.refusals import Refused
from frame.text_input import clean_line
from ledger.notes import keep_reason
from ledger.store import Answer, CommandContext, Ledger
from tournaments import queries
from tournaments.commands import on_tournament
from tournaments.domain import events
from tournaments.domain.regulations import MOST_ENTRIES
from tournaments.domain.state import TournamentState
from tournaments.entries.approving import approve_sign_ups
from tournaments.entries.commands import Units
from tournaments.entries.models import SignUpDetails
from tournaments.entries.terms import is_open, terms_of
from tournaments.models import Applicant

LONGEST_CONTACT = 50
MOST_IN_A_TEAM = 16


def sign_up(
    ctx: CommandContext,
    stream: UUID,
    name: str,
    unit: str = "",
    contact: str = "",
    sex: str = "",
    birth_year: int | None = None,
) -> Answer:
    """A detail that no prize needs is not kept."""
    queries.tournament_to_sign_up_for(ctx.actor, stream)
    player = Details(name=name, sex=sex, birth_year=birth_year)

    def decide(ledger: Ledger, state: TournamentState) -> Answer:
        key = uuid4()
        return {"id": _queue(ledger, state, [player], unit, contact, key)[0], "key": key}

    return on_tournament(ctx, stream, ("sign_up", player, unit, contact), decide, permission=None)


def sign_up_team(
    ctx: CommandContext, stream: UUID, unit: str, players: Sequence[Details], contact: str = ""
) -> Answer:
    """All of them, or nobody. `contact` is the first player's."""
    queries.tournament_to_sign_up_for(ctx.actor, stream)

    def decide(ledger: Ledger, state: TournamentState) -> Answer:
        if not terms_of(state).takes_teams:
            raise Refused("no_teams", phrase("This tournament has no teams. Sign up one by one."))
        if not 1 <= len(players) <= MOST_IN_A_TEAM:
            cause = phrase("Give from 1 to %(limit)s names at a time.", limit=MOST_IN_A_TEAM)
            raise Refused("bad_count", cause)
        key, name = uuid4(), clean_line(unit, LONGEST_TITLE)
        return {"id": key, "key": key, "people": _queue(ledger, state, players, name, contact, key)}

    request = ("sign_up_team", players, unit, contact)
    return on_tournament(ctx, stream, request, decide, permission=None)


def is_full(state: TournamentState) -> bool:
    """Whether one more sign-up would go on the waiting list."""
    return state.places_left is not None and state.places_left <= _waiting(state).count()


def answer_sign_ups(
    ctx: CommandContext,
    stream: UUID,
    people: Sequence[UUID],
    approve: bool,
    who: Mapping[UUID, str] | None = None,
) -> Answer:
    """`who` says of a sign-up which of its candidates it is, or that it is somebody `NEW`."""
    club = queries.tournament_for(ctx.actor, stream, May.ORGANIZE).club
    who = who or {}

    def decide(ledger: Ledger, state: TournamentState) -> Answer:
        rows = _applicants(stream, people, "waiting")
        if approve:
            return {"entries": approve_sign_ups(ledger, state, rows, who)}
        for row in rows:
            line = phrase(
                "%(name)s is declined and leaves the queue, so that those behind move up.",
                name=row.person.name,
            )
            ledger.preview.ask(line)
            ledger.append(stream, events.SignUpDeclined(row.person_id))
        return {"entries": []}

    request = ("answer", people, approve, sorted(who.items()))
    return on_tournament(ctx, stream, request, decide, also=[club])


def restore_sign_ups(ctx: CommandContext, stream: UUID, people: Sequence[UUID]) -> Answer:
    """Those who were declined go back to the places in the queue that they had."""

    def decide(ledger: Ledger, state: TournamentState) -> None:
        for row in _applicants(stream, people, "declined"):
            _check_may_wait(state, [row.person.name], row.unit)
            ledger.append(stream, events.SignUpRestored(row.person_id))

    return on_tournament(ctx, stream, ("restore", people), decide)


def _applicants(stream: UUID, people: Sequence[UUID], state: str) -> list[Applicant]:
    rows = Applicant.objects.filter(stream=stream, person__erased=False).select_related("person")
    found = [get_object_or_404(rows, person_id=person) for person in dict.fromkeys(people)]
    if moved := [row.person.name for row in found if row.state != state]:
        cause = phrase(
            "These sign-ups have been dealt with meanwhile: %(names)s.", names=moved[:20]
        )
        raise Refused("answered", cause)
    return found


def _queue(
    ledger: Ledger,
    state: TournamentState,
    players: Sequence[Details],
    unit: str,
    contact: str,
    key: UUID,
) -> list[UUID]:
    if not is_open(state):
        raise Refused("sign_up_closed", phrase("The sign-up is closed."))
    terms, unit_id = terms_of(state), Units(state.id).id_of(unit)
    rows = [clean_details(each) for each in players]
    _check_may_wait(state, [row["name"] for row in rows], unit_id)
    people = Person.objects.bulk_create(Person(name=row["name"]) for row in rows)
    SignUpDetails.objects.bulk_create(
        SignUpDetails(
            person=person,
            tournament=state.id,
            sex=row.get("sex", "") if terms.asks_sex else "",
            birth_year=row.get("birth_year") if terms.asks_birth_year else None,
            key=key,
        )
        for person, row in zip(people, rows, strict=True)
    )
    note = keep_reason(contact.strip() and clean_line(contact, LONGEST_CONTACT))
    facts = (events.SignedUp(p.id, unit_id, note if p is people[0] else None) for p in people)
    ledger.append(state.id, *facts)
    return [person.id for person in people]


def _waiting(state: TournamentState) -> QuerySet[Applicant]:
    return Applicant.objects.filter(stream=state.id, state="waiting", person__erased=False)


def _check_may_wait(state: TournamentState, names: Sequence[str], unit: UUID | None) -> None:
    waiting = _waiting(state)
    if waiting.count() + len(names) > MOST_ENTRIES:
        raise Refused("too_many_entries", phrase("The waiting list is full."))
    # Only this tournament's names and units, so that the answer tells nobody who is a member.
    units = queries.unit_names(state.id)
    listed = [(each.name, each.unit) for each in state.entrants.values()]
    listed += waiting.values_list("person__name", "unit")
    directory = Directory(KnownPerson({"name": n, "unit": units.get(u, "")}) for n, u in listed)
    for name in names:
        details = Details(name=name, unit=units.get(unit, ""))
        if any(each.fits(details) for each in directory.identify(details).candidates):
            cause = phrase(
                "%(name)s has already signed up. For a namesake, ask the organizer.", name=name
            )
            raise Refused("namesakes", cause)
        directory.add(KnownPerson(details))

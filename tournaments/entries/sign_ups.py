"""The public sign-up, and the organizer's answers to it."""

from collections.abc import Mapping, Sequence
from uuid import UUID

from django.shortcuts import get_object_or_404

from clubs.access.permissions import May
from clubs.models import LONGEST_NAME, Person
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
from tournaments.formats.registry import format_of
from tournaments.models import Applicant

LONGEST_CONTACT = 50


def is_open(state: TournamentState) -> bool:
    """Only while a round is still to be drawn that a newcomer could play in."""
    stage, following = format_of(state), state.next_stage
    has_round = stage.rounds_left() > 0 or bool(following and not following.players)
    return state.regulations.sign_up and stage.takes_late_entries() and has_round


def sign_up(ctx: CommandContext, stream: UUID, name: str, unit: str, contact: str) -> Answer:
    queries.tournament_to_sign_up_for(ctx.actor, stream)

    def decide(ledger: Ledger, state: TournamentState) -> Answer:
        if not is_open(state):
            raise Refused("sign_up_closed", phrase("The sign-up is closed."))
        cleaned, unit_id = clean_line(name, LONGEST_NAME), Units(stream).id_of(unit)
        _check_may_wait(state, cleaned, unit_id)
        person = Person.objects.create(name=cleaned)
        note = keep_reason(contact.strip() and clean_line(contact, LONGEST_CONTACT))
        ledger.append(stream, events.SignedUp(person.id, unit_id, note))
        return {"id": person.id}

    return on_tournament(ctx, stream, ("sign_up", name, unit, contact), decide, permission=None)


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
            _check_may_wait(state, row.person.name, row.unit)
            ledger.append(stream, events.SignUpRestored(row.person_id))

    return on_tournament(ctx, stream, ("restore", people), decide)


def _applicants(stream: UUID, people: Sequence[UUID], state: str) -> list[Applicant]:
    rows = Applicant.objects.filter(stream=stream).select_related("person")
    found = [get_object_or_404(rows, person_id=person) for person in dict.fromkeys(people)]
    if moved := [row.person.name for row in found if row.state != state]:
        cause = phrase(
            "These sign-ups have been dealt with meanwhile: %(names)s.", names=moved[:20]
        )
        raise Refused("answered", cause)
    return found


def _check_may_wait(state: TournamentState, name: str, unit: UUID | None) -> None:
    waiting = Applicant.objects.filter(stream=state.id, state="waiting")
    if waiting.count() >= MOST_ENTRIES:
        raise Refused("too_many_entries", phrase("The waiting list is full."))
    # Only this tournament's names and units, so that the answer tells nobody who is a member.
    units = queries.unit_names(state.id)
    listed = [(each.name, each.unit) for each in state.entrants.values()]
    listed += waiting.values_list("person__name", "unit")
    directory = Directory(KnownPerson({"name": n, "unit": units.get(u, "")}) for n, u in listed)
    details = Details(name=name, unit=units.get(unit, ""))
    if any(each.fits(details) for each in directory.identify(details).candidates):
        cause = phrase("That name has already signed up. If you are a namesake, ask the organizer.")
        raise Refused("namesakes", cause)

"""Somebody else plays some rounds for an entry."""

import dataclasses
from uuid import UUID

from msgspec.structs import replace

from clubs.models import LONGEST_NAME, Person
from frame.phrases import phrase
from frame.refusals import Refused
from frame.text_input import clean_line
from gameplay.events import SeatsChanged
from ledger.store import Answer, CommandContext, Ledger
from tournaments import queries
from tournaments.commands import on_tournament, reloaded
from tournaments.domain import events
from tournaments.domain.state import Cut, TournamentState
from tournaments.formats.registry import format_of
from tournaments.rounds.commands import seats_for


def substitute(
    ctx: CommandContext,
    stream: UUID,
    entry: int,
    name: str,
    first_round: int,
    last_round: int | None,
) -> Answer:
    """The points still go to the entry. With no `name`, its own player plays after all."""

    def decide(ledger: Ledger, state: TournamentState) -> None:
        entrant = queries.entrant_numbered(state, entry)
        if entrant.filler:
            raise Refused("filler", phrase("A filler needs no substitute. Change its name."))
        if not 1 <= first_round <= (last_round or first_round):
            raise Refused("bad_rounds", phrase("The first round can't come after the last."))
        if (last_round or first_round) > (last := rounds_in_all(state)):
            raise Refused("bad_rounds", phrase("Name a round from 1 to %(last)s.", last=last))
        person = entrant.person
        if name.strip():
            cleaned = clean_line(name, LONGEST_NAME)
            known = (s.person for s in state.substitutes if (s.entry, s.name) == (entry, cleaned))
            person = next(known, None) or Person.objects.create(name=cleaned).id
        ledger.append(stream, events.Substituted(entry, person, first_round, last_round))
        changed = reloaded(stream)
        for played in state.rounds[first_round - 1 : last_round]:
            is_another = state.player_for(entry, played.number).person != person
            for table, result in played.tables:
                if is_another and entry in table.entries:
                    seats = seats_for(changed, played.number, table.entries)
                    ledger.append(result.match, SeatsChanged(seats))

    request = ("substitute", entry, name, first_round, last_round)
    return on_tournament(ctx, stream, request, decide, about=[entry])


def rounds_in_all(state: TournamentState) -> int:
    """Played and to come, supposing that all who are entered check in and fill every cut."""
    field = state.field_of(state.stage_number)
    supposed = dataclasses.replace(
        state, cuts=dict(state.cuts), regulations=replace(state.regulations, check_in=False)
    )
    total = len(state.rounds) + max(format_of(supposed).rounds_left(), 0)
    for number, stage in enumerate(state.regulations.stages):
        if number > state.stage_number:
            field = [*filter(supposed.may_play, field)][: stage.players]
            supposed.cuts[number] = Cut(field, field, field)
            total += format_of(supposed, number).rounds_planned()
    return total

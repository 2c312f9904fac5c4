"""Somebody else plays some rounds for an entry."""

import dataclasses
from collections.abc import Sequence
from uuid import UUID

from msgspec.structs import replace

from clubs.aliases import aliases_of
from clubs.models import LONGEST_NAME, Person
from clubs.names.namesakes import describe
from frame.phrases import phrase
from frame.refusals import Refused
from frame.text_input import clean_line
from gameplay.events import SeatsChanged
from ledger.store import Answer, CommandContext, Ledger
from tournaments import queries
from tournaments.commands import on_tournament, reloaded
from tournaments.domain import events
from tournaments.domain.state import Cut, TournamentState
from tournaments.entries.identities import Identities
from tournaments.formats.registry import format_of
from tournaments.models import Substitute
from tournaments.ranking.double_seats import double_seats
from tournaments.rounds.commands import seats_for


def substitute(
    ctx: CommandContext,
    stream: UUID,
    entry: int,
    name: str,
    first_round: int,
    last_round: int | None,
    namesake: bool = False,
) -> Answer:
    """The points still go to the entry. With no `name`, its own player plays after all.

    With `namesake`, the name is not that of anybody whom the club knows.
    """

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
            person = _person_named(state, entry, clean_line(name, LONGEST_NAME), namesake)
        ledger.append(stream, events.Substituted(entry, person, first_round, last_round))
        changed = reloaded(stream)
        for played in state.rounds[first_round - 1 : last_round]:
            is_another = state.player_for(entry, played.number).person != person
            for table, result in played.tables:
                if is_another and entry in table.entries:
                    seats = seats_for(changed, played.number, table.entries)
                    ledger.append(result.match, SeatsChanged(seats))

    request = ("substitute", entry, name, first_round, last_round, namesake)
    return on_tournament(ctx, stream, request, decide, about=[entry])


def _person_named(state: TournamentState, entry: int, name: str, namesake: bool) -> UUID:
    if not namesake:
        known = Identities(state)
        sure, candidates = known.of({"name": name})
        own = {known.aliases[each.person] for each in state.substitutes if each.entry == entry}
        if found := sure or next((each for each in candidates if each.id in own), None):
            entrant = state.entrants[entry]
            return entrant.person if known.entry_of(found) == entrant else found.id
        if candidates:
            cause = phrase(
                "%(name)s may be %(others)s. Type a member's number, or say that it is a namesake.",
                name=name,
                others=[*map(describe, candidates)],
            )
            raise Refused("namesakes", cause)
    return Person.objects.create(name=name).id


def refuse_double_seats(club: UUID, kept: Sequence[UUID], duplicate: Sequence[UUID]) -> None:
    """A merge guard: a substitute is not somebody who plays in the same round."""
    streams = Substitute.objects.filter(person__in=[*kept, *duplicate]).values("stream")
    aliases = aliases_of(club)
    merged = aliases | dict.fromkeys(duplicate, kept[0])
    for tournament in queries.tournaments().filter(club=club, stream__in=streams):
        state = queries.state_of(tournament)
        if new := {*double_seats(state, merged)} - {*double_seats(state, aliases)}:
            cause = phrase(
                "Both play in round %(round)s of “%(title)s”, so they are two people.",
                round=min(new)[0],
                title=tournament.title.text,
            )
            raise Refused("rivals", cause)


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

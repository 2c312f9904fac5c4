"""Seating a player who missed the draw, without drawing again."""

from collections import Counter
from typing import NamedTuple
from uuid import UUID

from django.http import Http404

from frame.phrases import phrase
from frame.refusals import Refused
from ledger.store import Answer, CommandContext, Ledger
from tournaments import queries
from tournaments.commands import on_tournament
from tournaments.domain import events
from tournaments.domain.state import Entrant, Round, TableSeat, TournamentState
from tournaments.formats.empty_seats import tables_for, unseated, with_table
from tournaments.rounds.commands import open_match, reseat

# With more than so many missing, the page lists the first.
MOST_LISTED = 12


class LatePlayer(NamedTuple):
    entrant: Entrant
    round: int
    # Each table's number, and who else would sit there.
    tables: list[tuple[int, list[str]]]


def late_players(state: TournamentState, played: Round) -> list[LatePlayer]:
    """Those without a seat in the round, for whom there is one."""
    found = []
    for entry in unseated(state, played)[:MOST_LISTED]:
        tables = [
            (table.number, [state.entrants[each].label for each in table.entries if each != entry])
            for table in tables_for(state, played, entry)
        ]
        if tables:
            found.append(LatePlayer(state.entrants[entry], played.number, tables))
    return found


def seat_late_player(
    ctx: CommandContext, stream: UUID, number: int, entry: int, table: int | None = None
) -> Answer:
    """In a published round or the draft, and then in the rounds that are drawn after it."""

    def decide(ledger: Ledger, state: TournamentState) -> Answer:
        rounds = [*state.rounds, *state.drafts]
        if not 1 <= number <= min(len(rounds), state.next_round):
            raise Http404
        played = rounds[number - 1]
        chosen = _table_chosen(state, played, queries.entrant_numbered(state, entry), table)
        if number < state.next_round:
            _seat_in_play(ledger, state, played, chosen)
        else:
            ledger.append(stream, events.DraftChanged(with_table(played.seating, chosen)))
        _seat_in_drafts(ledger, state, rounds[max(number, len(state.rounds)) :], entry, chosen)
        return {"table": chosen.number, "seat": chosen.entries.index(entry) + 1}

    return on_tournament(ctx, stream, ("seat", number, entry, table), decide, about=[entry])


def _table_chosen(
    state: TournamentState, played: Round, entrant: Entrant, number: int | None
) -> events.DrawnTable:
    name = state.named([entrant.number])
    if entrant.number in played.placed:
        cause = phrase("%(name)s already has a seat or a bye in this round.", name=name)
        raise Refused("already_seated", cause)
    if entrant.number not in unseated(state, played):
        cause = phrase("These are not playing this round: %(names)s.", names=name)
        raise Refused("not_playing", cause)
    for table in tables_for(state, played, entrant.number):
        if number in (None, table.number):
            return table
    cause = phrase(
        "There is no empty seat there for %(name)s. "
        "It must be at a table that has not begun, and not in a knockout or another group.",
        name=name,
    )
    raise Refused("no_empty_seat", cause)


def _seat_in_play(
    ledger: Ledger, state: TournamentState, played: Round, table: events.DrawnTable
) -> None:
    before = next((pair for pair in played.tables if pair[0].number == table.number), None)
    if before is None:
        match = open_match(ledger, state, played.number, table.number, table.entries)
        ledger.append(state.id, events.TableAdded(played.number, table, match))
        return
    reseat(ledger, state, TableSeat(played, *before), table.entries)


def _seat_in_drafts(
    ledger: Ledger,
    state: TournamentState,
    drafts: list[Round],
    entry: int,
    first: events.DrawnTable,
) -> None:
    """Each time in the same group, and with those whom they have met least."""
    met = Counter(first.entries)
    for draft in (each for each in drafts if entry not in each.placed):
        tables = [each for each in tables_for(state, draft, entry) if each.slot == first.slot]
        if not tables:
            return
        table = min(tables, key=lambda each: sum(met[other] for other in each.entries))
        met.update(table.entries)
        ledger.append(state.id, events.DraftChanged(with_table(draft.seating, table), draft.number))

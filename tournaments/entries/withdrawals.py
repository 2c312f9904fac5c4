"""Withdrawing a player, and what becomes of their seat."""

from collections.abc import Iterator
from uuid import UUID

from clubs.access.permissions import May
from frame.phrases import Phrase, phrase
from frame.refusals import Refused
from gameplay.matches.viewer import stands_aside
from ledger.store import Answer, CommandContext, Ledger
from tournaments import queries
from tournaments.commands import on_tournament, reloaded
from tournaments.domain import events
from tournaments.domain.state import TableSeat, TournamentState
from tournaments.entries.commands import new_filler
from tournaments.entries.penalties import own_table_error
from tournaments.formats.registry import format_of
from tournaments.models import Tournament
from tournaments.rounds.commands import reseat, take_back

# What can become of the seat of a player who leaves after the draw.
SEAT_CHOICES: dict[str, Phrase] = {
    "filler": phrase("A filler takes the seat"),
    "short_table": phrase("The table plays one short"),
    "redraw": phrase("Take the round back, to draw it again"),
    "keep": phrase("The seat stays theirs for this match"),
}


def seat_choices(state: TournamentState, entry: int) -> list[str]:
    """Empty unless they sit at a table that has no result yet. A result stays with its player."""
    seats = [seat for seat in state.open_seats(entry) if not seat.result.scored_hands]
    if not seats:
        return []
    possible = {
        "filler": True,
        "short_table": all(
            not result.hands and len(table.entries) - 1 in (1, *state.table_sizes)
            for _, table, result in seats
        ),
        "redraw": all(played.number == len(state.rounds) for played, *_ in seats)
        and not any(result.hands or result.confirmed for result in state.rounds[-1].results),
        "keep": True,
    }
    return [choice for choice in SEAT_CHOICES if possible[choice]]


def withdraw_player(ctx: CommandContext, stream: UUID, entry: int, remedy: str = "") -> Answer:
    def decide(ledger: Ledger, state: TournamentState) -> None:
        if not queries.entrant_numbered(state, entry).withdrawn:
            ledger.append(stream, events.PlayerWithdrawn(entry, state.open_byes(entry)))
        _check_choice(seat_choices(state, entry), remedy)
        for seat in state.open_seats(entry):
            played, table, result = seat
            if result.scored_hands and remedy not in ("", "keep"):
                ledger.preview.ask(_stays_theirs(state, seat, entry))
            if result.scored_hands or remedy == "keep":
                _give_up_the_place(ctx.actor, ledger, state, seat, entry)
            elif remedy == "redraw":
                take_back(ledger, state, played.number)
                ledger.append(stream, events.SeatVacated(entry, played.number, table, remedy))
            elif remedy == "filler":
                _seat_a_filler(ledger, reloaded(stream), seat, entry)
            else:
                reseat(ledger, state, seat, [each for each in table.entries if each != entry])
                ledger.append(stream, events.SeatVacated(entry, played.number, table, remedy))

    return on_tournament(ctx, stream, ("withdraw", entry, remedy), decide, about=[entry])


def _check_choice(choices: list[str], chosen: str) -> None:
    if choices and chosen not in choices:
        cause = phrase(
            "The player is seated at a table that is still out. Choose one of: %(choices)s.",
            choices=[phrase("%(what)s (%(key)s)", what=SEAT_CHOICES[c], key=c) for c in choices],
        )
        raise Refused("seated", cause)


def _stays_theirs(state: TournamentState, seat: TableSeat, entry: int) -> Phrase:
    return phrase(
        "Round %(round)s, table %(table)s has recorded hands, so that match still counts for "
        "%(name)s. Whoever plays the remaining hands plays for them.",
        round=seat.round.number,
        table=seat.table.number,
        name=state.named([entry]),
    )


def _give_up_the_place(
    actor: str, ledger: Ledger, state: TournamentState, seat: TableSeat, entry: int
) -> None:
    """Whoever leaves in the middle of a knockout match must not take a place in the next."""
    played, table, _ = seat
    has_forfeited = any(
        (each.entry, each.round) == (entry, played.number) and each.deduction.forfeit
        for each in state.penalties
    )
    if has_forfeited or state.entrants[entry].filler or not format_of(state).has_places_at_stake():
        return
    club = Tournament.objects.get(stream=state.id).club
    rivals = [state.player_for(e, played.number).person for e in table.entries if e != entry]
    if stands_aside(actor, club, rivals, May.ORGANIZE):
        raise own_table_error()
    forfeit = events.Penalised(
        entry, "forfeit", played.stage, played.number, 0, 0, True, None, None
    )
    ledger.append(state.id, forfeit)
    line = phrase(
        "%(name)s forfeits round %(round)s and comes last at table %(table)s, so that another "
        "player goes on. Letting them come back lifts the forfeit.",
        name=state.named([entry]),
        round=played.number,
        table=table.number,
    )
    ledger.preview.ask(line)


def _seat_a_filler(ledger: Ledger, state: TournamentState, seat: TableSeat, entry: int) -> None:
    played, table, _ = seat
    idle = next(_idle_fillers(state, played.number), None)
    filler = idle or new_filler(ledger, state)
    entries = [filler if each == entry else each for each in table.entries]
    reseat(ledger, reloaded(state.id), seat, entries)
    vacated = events.SeatVacated(entry, played.number, table, "filler", None if idle else filler)
    ledger.append(state.id, vacated)


def _idle_fillers(state: TournamentState, number: int) -> Iterator[int]:
    busy = state.rounds[number - 1].placed
    return (each for each in state.fillers if each not in busy)

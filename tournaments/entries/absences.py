"""Players who leave, come back, or send somebody else."""

from collections.abc import Iterator
from uuid import UUID

from clubs.aliases import aliases_of
from clubs.models import LONGEST_NAME, Person
from frame.phrases import Phrase, phrase
from frame.refusals import Refused
from frame.text_input import clean_line
from gameplay.events import MatchCancelled, SeatsChanged
from ledger.store import Answer, CommandContext, Ledger
from tournaments import queries
from tournaments.commands import on_tournament, reloaded
from tournaments.domain import events
from tournaments.domain.regulations import MOST_ROUNDS
from tournaments.domain.state import Entrant, MatchResult, Round, TournamentState
from tournaments.entries.commands import check_room, new_filler
from tournaments.formats.registry import format_of
from tournaments.models import Tournament
from tournaments.rounds.commands import open_match, seats_for, take_back

# What can become of the seat of a player who leaves after the draw.
SEAT_CHOICES: dict[str, Phrase] = {
    "filler": phrase("A filler takes the seat"),
    "short_table": phrase("The table plays one short"),
    "redraw": phrase("Take the round back, to draw it again"),
    "keep": phrase("The seat stays theirs for this match"),
}
OpenSeat = tuple[Round, events.DrawnTable, MatchResult]


def open_seats(state: TournamentState, entry: int) -> Iterator[OpenSeat]:
    for played in state.rounds:
        for table, result in played.tables:
            if entry in table.entries and not result.ever_confirmed:
                yield played, table, result


def seat_choices(state: TournamentState, entry: int) -> list[str]:
    """What may become of the player's seat. Empty unless their table is still out."""
    seats = list(open_seats(state, entry))
    if not seats:
        return []
    possible = {
        "filler": True,
        "short_table": all(
            not result.hands and len(table.entries) - 1 in (1, *state.table_sizes)
            for _, table, result in seats
        ),
        "redraw": all(played.number == len(state.rounds) for played, *_ in seats)
        and not any(result.hands for result in state.rounds[-1].results),
        "keep": True,
    }
    return [choice for choice in SEAT_CHOICES if possible[choice]]


def withdraw_player(ctx: CommandContext, stream: UUID, entry: int, remedy: str = "") -> Answer:
    def decide(ledger: Ledger, state: TournamentState) -> None:
        if not queries.entrant_numbered(state, entry).withdrawn:
            ledger.append(stream, events.PlayerWithdrawn(entry, state.open_byes(entry)))
        choices = seat_choices(state, entry)
        if not choices:
            return
        if remedy == "keep":
            ledger.append(stream, *_giving_up_the_place(state, entry))
            return
        if remedy not in choices:
            named = [phrase("%(what)s (%(key)s)", what=SEAT_CHOICES[c], key=c) for c in choices]
            cause = phrase(
                "The player is seated at a table that is still out. Choose one of: %(choices)s.",
                choices=named,
            )
            raise Refused("seated", cause)
        if remedy == "redraw":
            take_back(ledger, state, len(state.rounds))
            return
        for seat in list(open_seats(state, entry)):
            reseat = _seat_a_filler if remedy == "filler" else _play_short
            reseat(ledger, reloaded(stream), seat, entry)

    return on_tournament(ctx, stream, ("withdraw", entry, remedy), decide, about=[entry])


def return_player(ctx: CommandContext, stream: UUID, entry: int) -> Answer:
    def decide(ledger: Ledger, state: TournamentState) -> None:
        entrant = queries.entrant_numbered(state, entry)
        if entrant.withdrawn:
            _refuse_second_entry(state, entrant)
            check_room(state, 0 if entrant.filler else 1)
            ledger.append(stream, events.PlayerReturned(entry, state.byes_to_return(entry)))

    return on_tournament(ctx, stream, ("return", entry), decide, about=[entry])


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
        if not 1 <= first_round <= (last_round or first_round) <= MOST_ROUNDS:
            raise Refused("bad_rounds", phrase("The first round can't come after the last."))
        person = entrant.person
        if name.strip():
            cleaned = clean_line(name, LONGEST_NAME)
            known = (s.person for s in state.substitutes if (s.entry, s.name) == (entry, cleaned))
            person = next(known, None) or Person.objects.create(name=cleaned).id
        ledger.append(stream, events.Substituted(entry, person, first_round, last_round))
        changed = reloaded(stream)
        for played in state.rounds[first_round - 1 : last_round]:
            for table, result in played.tables:
                if (
                    entry in table.entries
                    and state.player_for(entry, played.number).person != person
                ):
                    seats = seats_for(changed, played.number, table.entries)
                    ledger.append(result.match, SeatsChanged(seats))

    request = ("substitute", entry, name, first_round, last_round)
    return on_tournament(ctx, stream, request, decide, about=[entry])


def _refuse_second_entry(state: TournamentState, entrant: Entrant) -> None:
    """A duplicate entry is withdrawn before its two members are merged, and then stays so."""
    aliases = aliases_of(Tournament.objects.get(stream=state.id).club)
    placed = {entry for played in state.rounds for entry in played.placed}
    for other in state.entrants.values():
        is_same_person = other != entrant and aliases[other.person] == aliases[entrant.person]
        if is_same_person and (not other.withdrawn or other.number in placed):
            cause = phrase(
                "This person is already entered as number %(number)s.", number=other.number
            )
            raise Refused("entered_twice", cause)


def _giving_up_the_place(state: TournamentState, entry: int) -> Iterator[events.Penalised]:
    """Whoever plays out a knockout match and then leaves must not take a place in the next."""
    if format_of(state).has_places_at_stake() and not state.entrants[entry].filler:
        yield events.Penalised(
            entry, "forfeit", state.stage_number, len(state.rounds), 0, 0, True, None, None
        )


def _seat_a_filler(ledger: Ledger, state: TournamentState, seat: OpenSeat, entry: int) -> None:
    played, table, result = seat
    busy = state.rounds[played.number - 1].placed
    filler = next((each for each in state.fillers if each not in busy), None)
    filler = filler or new_filler(ledger, state)
    entries = [filler if each == entry else each for each in table.entries]
    seats = seats_for(reloaded(state.id), played.number, entries)
    ledger.append(result.match, SeatsChanged(seats))
    reseated = events.TableReseated(played.number, table.number, entries, result.match)
    ledger.append(state.id, reseated)


def _play_short(ledger: Ledger, state: TournamentState, seat: OpenSeat, entry: int) -> None:
    played, table, result = seat
    entries = [each for each in table.entries if each != entry]
    ledger.append(result.match, MatchCancelled())
    match = None
    if len(entries) > 1:
        match = open_match(ledger, state, played.number, table.number, entries)
    ledger.append(state.id, events.TableReseated(played.number, table.number, entries, match))

"""Letting a player come back. It undoes their withdrawal, as far as play has not gone on."""

from uuid import UUID

from clubs.aliases import aliases_of
from frame.phrases import phrase
from frame.refusals import Refused
from ledger.store import Answer, CommandContext, Ledger
from tournaments import queries
from tournaments.commands import on_tournament, reloaded
from tournaments.domain import events
from tournaments.domain.state import Entrant, Round, TableSeat, TournamentState
from tournaments.entries.commands import check_room
from tournaments.entries.removal import is_unused
from tournaments.models import Tournament
from tournaments.rounds.commands import open_match, open_round, reseat


def return_player(ctx: CommandContext, stream: UUID, entry: int) -> Answer:
    def decide(ledger: Ledger, state: TournamentState) -> None:
        entrant = queries.entrant_numbered(state, entry)
        if not entrant.withdrawn:
            return
        _refuse_second_entry(state, entrant)
        check_room(state, 0 if entrant.filler else 1)
        vacated = _seats_vacated(stream, entry)
        ledger.append(stream, events.PlayerReturned(entry, state.byes_to_return(entry)))
        _lift_forfeit(ledger, state, entry)
        for seq, fact in vacated:
            if (now := reloaded(stream)).may_play(entry):
                _give_back(ledger, now, seq, fact)

    return on_tournament(ctx, stream, ("return", entry), decide, about=[entry])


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


def _seats_vacated(stream: UUID, entry: int) -> list[tuple[int, events.SeatVacated]]:
    """Since the player last came back, each with its event's number."""
    found: list[tuple[int, events.SeatVacated]] = []
    for event in queries.events_of(stream, events.SeatVacated, events.PlayerReturned):
        match event.fact:
            case events.SeatVacated() as fact if fact.entry == entry:
                found.append((event.seq, fact))
            case events.PlayerReturned() as fact if fact.entry == entry:
                found.clear()
    return found


def _lift_forfeit(ledger: Ledger, state: TournamentState, entry: int) -> None:
    """Only a withdrawal gives a forfeit without a reason. It stays once others have gone on."""
    unexplained = queries.penalties_of(state.id).filter(entry=entry, reason=None, lifted=False)
    for each in unexplained.filter(
        kind="forfeit", stage=state.stage_number, round__gte=len(state.rounds)
    ):
        ledger.append(state.id, events.PenaltyLifted(each.seq, None))


def _give_back(ledger: Ledger, state: TournamentState, seq: int, fact: events.SeatVacated) -> None:
    if fact.choice == "redraw":
        _publish_again(ledger, state, seq, fact.round)
        return
    played = next(iter(state.rounds[fact.round - 1 :]), None)
    # Drawn again since, the round has no seat that was theirs.
    if played is None or played.drawn_at > seq or fact.entry in played.placed:
        return
    seats = (TableSeat(played, *pair) for pair in played.tables)
    seat = next((each for each in seats if each.table.number == fact.table.number), None)
    if seat is None:
        _set_up_again(ledger, state, played, fact)
    elif not (seat.result.scored_hands or seat.result.ever_confirmed):
        restore = _replace_filler if fact.choice == "filler" else _add_seat
        restore(ledger, state, seat, fact)


def _publish_again(ledger: Ledger, state: TournamentState, seq: int, number: int) -> None:
    """As it was, unless it has been drawn or arranged anew, or somebody else has come or gone."""
    draft = state.drafts[0] if state.drafts else None
    if not draft or draft.number != number or draft.version > seq:
        return
    kinds = events.PlayerEntered, events.PlayerWithdrawn, events.CheckedIn, events.TournamentAmended
    if queries.events_of(state.id, *kinds)[-1].seq > seq:
        return
    open_round(ledger, state, draft, draft.due)
    gone = [entry for entry in draft.seating.byes if state.entrants[entry].withdrawn]
    ledger.append(state.id, *(events.PlayerWithdrawn(entry, [number]) for entry in gone))
    line = phrase("Round %(number)s is published again, with the same seats.", number=number)
    ledger.preview.ask(line)


def _replace_filler(
    ledger: Ledger, state: TournamentState, seat: TableSeat, fact: events.SeatVacated
) -> None:
    seated, was = seat.table.entries, fact.table.entries
    fillers = [each for each in seated if state.entrants[each].filler]
    if not fillers:
        return
    # The one in their own chair, where the table has several.
    filler = min(fillers, key=lambda each: abs(seated.index(each) - was.index(fact.entry)))
    reseat(ledger, state, seat, [fact.entry if each == filler else each for each in seated])
    if filler == fact.new_filler and is_unused(reloaded(state.id), filler):
        ledger.append(state.id, events.EntryRemoved(filler))


def _add_seat(
    ledger: Ledger, state: TournamentState, seat: TableSeat, fact: events.SeatVacated
) -> None:
    played, table, result = seat
    size, rules = len(table.entries) + 1, state.regulations
    if result.hands or size > rules.seats_in(rules.stages[played.stage]):
        return
    was = fact.table.entries
    behind = was[was.index(fact.entry) :]
    place = next((at for at, each in enumerate(table.entries) if each in behind), size)
    reseat(ledger, state, seat, [*table.entries[:place], fact.entry, *table.entries[place:]])


def _set_up_again(
    ledger: Ledger, state: TournamentState, played: Round, fact: events.SeatVacated
) -> None:
    """The table was given up, and whoever was left at it got a bye."""
    waiting = {fact.entry, *filter(state.may_play, played.seating.byes)}
    entries = [each for each in fact.table.entries if each in waiting]
    is_current = played.number == len(state.rounds) and played.stage == state.stage_number
    if is_current and len(entries) in state.table_sizes:
        match = open_match(ledger, state, played.number, fact.table.number, entries)
        table = events.DrawnTable(fact.table.number, entries, fact.table.slot)
        ledger.append(state.id, events.TableAdded(played.number, table, match))

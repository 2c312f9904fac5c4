"""The round clock, and the poster on the wall."""

from uuid import UUID

from clubs.access.permissions import May
from frame.phrases import phrase
from frame.refusals import Refused
from gameplay.online.rulings import pause_tables
from ledger.models import Note
from ledger.store import Answer, CommandContext, Ledger
from tournaments import queries, steady_time
from tournaments.commands import on_tournament
from tournaments.domain import events
from tournaments.domain.state import Round, TournamentState
from tournaments.hall import network
from tournaments.models import Tournament
from tournaments.rounds.commands import run_clock


def start_clock(
    ctx: CommandContext, stream: UUID, number: int, minutes: int | None = None
) -> Answer:
    """With `minutes`, from the top. Without, it goes on from a pause, or runs the usual time."""

    def decide(ledger: Ledger, state: TournamentState) -> None:
        played = queries.round_numbered(state, number)
        if played.clock and not minutes:
            seconds = played.clock.left(steady_time.now())
        elif length := minutes or state.regulations.minutes:
            seconds = 60 * length
        else:
            raise Refused("no_minutes", phrase("Give the minutes that the round lasts."))
        run_clock(ledger, state, number, seconds)
        if played.clock and not played.clock.running_since:
            _pause_online_tables(ledger, state, played, paused=False)

    return on_tournament(ctx, stream, ("start", number, minutes), decide, May.REFEREE)


def pause_clock(ctx: CommandContext, stream: UUID, number: int) -> Answer:
    def decide(ledger: Ledger, state: TournamentState) -> None:
        played = queries.round_numbered(state, number)
        if played.clock:
            pause_round(ledger, state, played, paused=True)

    return on_tournament(ctx, stream, ("pause", number), decide, May.REFEREE)


def pause_round(ledger: Ledger, state: TournamentState, played: Round, paused: bool) -> None:
    """Its clock, if it has one, and its tables, if they are online."""
    if (clock := played.clock) and paused == bool(clock.running_since):
        seconds = clock.left(steady_time.now())
        if paused:
            ledger.append(state.id, events.ClockSet(played.number, seconds, running=False))
        else:
            run_clock(ledger, state, played.number, seconds)
    _pause_online_tables(ledger, state, played, paused)


def give_extra_time(
    ctx: CommandContext, stream: UUID, number: int, table: int, minutes: int
) -> Answer:
    """It replaces what the table had, so 0 takes it away."""

    def decide(ledger: Ledger, state: TournamentState) -> None:
        if all(
            each.number != table for each in queries.round_numbered(state, number).seating.tables
        ):
            raise Refused("no_table", phrase("This round has no table %(number)s.", number=table))
        ledger.append(stream, events.ExtraTimeGiven(number, table, minutes))

    return on_tournament(ctx, stream, ("extra", number, table, minutes), decide, May.REFEREE)


def make_poster(ctx: CommandContext, stream: UUID, address: str, public: bool = True) -> Answer:
    """It publishes the tournament, unless the address is wanted for the tables' codes alone.

    The address is kept, so that the hall check can tell when the laptop's has changed. Without
    one, it is the likeliest that the laptop has now.
    """

    def decide(ledger: Ledger, state: TournamentState) -> None:
        own = network.addresses()
        chosen = address or next(iter(own), "")
        if chosen not in own:
            raise Refused("bad_address", phrase("This computer no longer has that address."))
        if public and not Tournament.objects.get(stream=stream).public:
            ledger.append(stream, events.TournamentAmended(state.regulations, public))
        ledger.append(stream, events.PosterMade(note=Note.objects.create(text=chosen).id))

    return on_tournament(ctx, stream, ("poster", address, public), decide)


def _pause_online_tables(
    ledger: Ledger, state: TournamentState, played: Round, paused: bool
) -> None:
    if state.stage_of(played.number).online:
        pause_tables(ledger, played.unconfirmed, paused)

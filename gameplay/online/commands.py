"""What a seat, and the passing of time, do to a table. The server is the actor of it all."""

from collections.abc import Callable
from uuid import UUID

from clubs.access.authentication import hash_secret
from gameplay.matches import queries, state
from gameplay.matches.commands import state_in
from gameplay.online import hooks, storage
from gameplay.online.seat_links import Seated, require_seated
from gameplay.online.table import Table
from gameplay.online.uptime import uptime
from gameplay.rules.protocol import Choice
from ledger.store import SERVER, CommandContext, Ledger, execute, new_key


def prepare(key: str, seated: Seated, commitment: str, contribution: str, ready: bool) -> None:
    """Add to the shuffle, and perhaps say that the seat is ready for the deal."""
    given = (commitment, contribution, ready)
    _as_seat(key, seated, given, lambda table: table.prepare(seated.seat, *given))


def choose(key: str, seated: Seated, decision: str, move: Choice) -> None:
    _as_seat(key, seated, (decision, move), lambda table: table.answer(seated.seat, decision, move))


def set_away(key: str, seated: Seated, away: bool) -> None:
    _as_seat(key, seated, away, lambda table: table.set_away(seated.seat, away))


def greet(key: str, seated: Seated, greeting: str) -> None:
    _as_seat(key, seated, greeting, lambda table: table.greet(seated.seat, greeting))


def change_table(
    match_id: UUID, change: Callable[[Table], None], key: str = "", request: object = None
) -> None:
    """Make the change, and then play all that is due. With no key, nobody will ask again."""

    def decide(ledger: Ledger) -> None:
        match = queries.match_of(match_id)
        table = storage.table_in(ledger, match)
        if uptime.is_interrupted(table.now):
            # The first phone to reconnect may be here before the timers are.
            give_whole_time(table, table.now)
        change(table)
        table.advance()
        if table.facts:
            before = state_in(ledger, match)
            state.advance(match_id, before, ledger.record(match_id, table.facts))
        storage.save(match, table)
        hooks.report_lateness(ledger, match, table.late)

    ctx = CommandContext(SERVER, key or new_key())
    execute(ctx, match_id, request, decide, shares_commit=True, keeps_receipt=bool(key))


def give_whole_time(table: Table, stopped: float) -> None:
    """After a break in service. Every process does this, so doing it again adds nothing."""
    state, least = table.state, table.online.seconds
    # It is later than now only if the computer's clock was set back.
    stopped = max(stopped, table.now)
    if state.began is None:
        least = max(least, table.online.wait)
    if state.is_running:
        table.give_time(stopped, least)


def _as_seat(key: str, seated: Seated, request: object, change: Callable[[Table], None]) -> None:
    def if_still_seated(table: Table) -> None:
        require_seated(seated)
        change(table)

    # Each device has keys of its own, or trying one would tell whether another seat had used it.
    own_key = hash_secret(f"{seated.device} {key}")
    change_table(seated.match.stream, if_still_seated, own_key, (seated.link, request))

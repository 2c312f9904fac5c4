"""Stopping tables whose players can't go on: after a restore, and when their club is closed."""

from functools import partial
from uuid import UUID

from gameplay import events
from gameplay.models import Match
from gameplay.online import storage
from gameplay.online.commands import change_table, give_whole_time
from gameplay.online.table import Table


def pause_tables_of(club: UUID) -> None:
    """Or bots would finish its matches."""
    for match in storage.unconfirmed_matches().filter(club=club):
        change_table(match.stream, Table.pause)


def give_up_restored_deals() -> int:
    """In a backup's data, before anybody can reach it. Gives the number of tables."""
    snapshots = {
        match: storage.snapshot_of(match.stream) for match in storage.unconfirmed_matches()
    }
    matches = [match for match, found in snapshots.items() if found and not found.table.is_over]
    for match in matches:
        change_table(match.stream, partial(_give_up_deal, match))
    return len(matches)


def _give_up_deal(match: Match, table: Table) -> None:
    """Also one that was only committed to: it may have been dealt, and shown, after the backup."""
    state = table.state
    give_whole_time(table, table.now)
    if state.is_running:
        # Outside a tournament there may be no official at hand.
        state.players_resume = match.tournament is None
    table.facts.append(events.TableRestored())
    table.pause()
    if state.hand:
        table.facts.append(events.HandVoided(state.hand, None))
    table.reveal()
    table.commit(table.online.seconds)
    # Whoever had come may have lost their link since. Those who are here say so again.
    for number in range(len(state.seats)):
        table.vacate(number)

"""The regulations' penalties for lateness and absence, as an online table gives them by itself."""

from math import ceil
from uuid import uuid5

from gameplay.models import Match
from gameplay.online.hooks import Lateness
from ledger.store import Ledger, lock
from scoring.official import Deduction
from tournaments import current
from tournaments.domain import events
from tournaments.domain.penalties import deduction_for


def penalise_lateness(ledger: Ledger, match: Match, late: Lateness) -> None:
    """Whoever a referee has already penalised for it is passed over."""
    if not match.tournament or not match.round:
        return
    # The table holds its tournament shared, so only other tables could be writing to it.
    lock([uuid5(match.tournament, "lateness")])
    ledger.include([match.tournament])
    state = current.snapshot_of(match.tournament).state
    played = state.rounds[match.round - 1]
    entries = next(table.entries for table, result in played.tables if result.match == match.stream)
    penalised = {
        each.entry
        for each in state.penalties
        if each.round == played.number and (each.kind == "lateness" or each.deduction.forfeit)
    }
    for seat, seconds in late.items():
        if entries[seat] in penalised:
            continue
        minutes = None if seconds is None else max(ceil(seconds / 60), 1)
        cost = deduction_for("lateness", minutes, 0, 0) if minutes else Deduction(forfeit=True)
        penalty = events.Penalised(
            entries[seat], "lateness", played.stage, played.number, *cost, minutes, None
        )
        ledger.append(state.id, penalty)

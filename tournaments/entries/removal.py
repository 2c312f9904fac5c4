"""Removing an entry that was made by mistake."""

from collections.abc import Sequence
from uuid import UUID

from frame.phrases import phrase
from frame.refusals import Refused
from ledger.store import Answer, CommandContext, Ledger
from tournaments import queries
from tournaments.commands import on_tournament
from tournaments.domain import events
from tournaments.domain.state import Round, TournamentState


def remove_entry(ctx: CommandContext, stream: UUID, entry: int) -> Answer:
    """Its number is not given out again. The person can be entered anew."""

    def decide(ledger: Ledger, state: TournamentState) -> None:
        queries.entrant_numbered(state, entry)
        if not may_remove(state, entry):
            cause = phrase(
                "This entry has a published seat, a penalty or a substitute on record, so it "
                "stays. Withdraw the player instead."
            )
            raise Refused("on_record", cause)
        if drops_draft := _is_drawn(state, entry, state.drafts):
            line = phrase(
                "The draft from round %(number)s on seats %(name)s, and is thrown away.",
                number=state.next_round,
                name=state.named([entry]),
            )
            ledger.preview.ask(line)
        ledger.append(stream, events.EntryRemoved(entry, drops_draft))

    return on_tournament(ctx, stream, ("remove", entry), decide, about=[entry])


def may_remove(state: TournamentState, entry: int) -> bool:
    return not (
        _is_drawn(state, entry, state.rounds)
        or any(entry in cut.eligible for cut in state.cuts.values())
        or any(each.entry == entry for each in state.substitutes)
        or queries.penalties_of(state.id).filter(entry=entry).exists()
    )


def is_unused(state: TournamentState, entry: int) -> bool:
    return may_remove(state, entry) and not _is_drawn(state, entry, state.drafts)


def _is_drawn(state: TournamentState, entry: int, rounds: Sequence[Round]) -> bool:
    """Seated in one of the rounds, or named in the draw that made it."""
    if any(entry in group for each in rounds for group in (each.placed, *each.layout.groups)):
        return True
    draws = (queries.draw_of(state.id, each) for each in {r.drawn_at: r for r in rounds}.values())
    requests = (lot.request for draw in draws for lot in draw.lots)
    return any(player.id == str(entry) for request in requests for player in request.players)

"""Making the cut that begins a stage, and ruling on it after a correction."""

from collections.abc import Sequence
from uuid import UUID

from frame.phrases import phrase
from frame.refusals import Refused
from ledger.notes import keep_reason
from ledger.store import Answer, CommandContext, Ledger, stale
from tournaments.commands import (
    matches_in,
    on_tournament,
    require_no_appeal,
    require_no_dispute,
    require_results,
)
from tournaments.domain import events
from tournaments.domain.state import TournamentState
from tournaments.ranking import cuts


def stage_to_cut_for(state: TournamentState) -> int | None:
    """The stage under way, while it has no round and its cut can be made again; or the next."""
    if not state.rounds_in(state.stage_number):
        return state.stage_number or None
    return state.stage_number + 1 if state.next_stage and cuts.rounds_left(state) <= 0 else None


def make_cut(
    ctx: CommandContext,
    stream: UUID,
    stage: int,
    chosen: Sequence[int] | None = None,
    reason: str = "",
) -> Answer:
    """`chosen` settles a tie for the last place. Going against the standings takes a reason."""

    def decide(ledger: Ledger, state: TournamentState) -> Answer:
        if stage != stage_to_cut_for(state):
            raise Refused("no_cut_due", phrase("That cut can't be made now."))
        require_results(state)
        require_no_appeal(state)
        require_no_dispute(state, except_stage=stage)
        table, places, due, tied = listed = cuts.shortlist(state, stage)
        eligible = [row.entrant.number for row in table]
        if places < 2:
            raise Refused("too_few_players", phrase("Too few players are left for another stage."))
        if chosen is None and tied:
            cause = phrase(
                "These tie for the last place. Choose among them: %(names)s.",
                names=state.named(tied),
            )
            raise Refused("tie", cause)
        picked = set(due if chosen is None else chosen)
        if len(picked) != places or not picked.issubset(eligible):
            cause = phrase(
                "Choose exactly %(count)s of the players who are still in.", count=places
            )
            raise Refused("bad_count", cause)
        if not listed.allows(picked) and not reason.strip():
            raise Refused("no_reason", phrase("That goes against the standings. Give a reason."))
        qualifiers = [entry for entry in eligible if entry in picked]
        heads = {match: ledger.head(match) for match in matches_in(state)}
        fact = events.CutMade(
            stage, eligible, due, qualifiers, heads, keep_reason(reason), state.revision
        )
        ledger.append(stream, fact)
        return {"qualifiers": qualifiers}

    return on_tournament(ctx, stream, ("cut", stage, chosen, reason), decide)


def cancel_cut(ctx: CommandContext, stream: UUID, stage: int) -> Answer:
    def decide(ledger: Ledger, state: TournamentState) -> None:
        if not stage or stage != state.stage_number or state.rounds_in(stage):
            cause = phrase("A cut can be taken back only while its stage has no round.")
            raise Refused("stage_begun", cause)
        if late := [e.number for e in state.entrants.values() if e.stage == stage and not e.filler]:
            cause = phrase(
                "These entered after the cut, so it stays: %(names)s.", names=state.named(late)
            )
            raise Refused("stage_begun", cause)
        ledger.append(stream, events.CutCancelled(stage))

    return on_tournament(ctx, stream, ("cancel_cut", stage), decide)


def uphold_cut(
    ctx: CommandContext, stream: UUID, stage: int, number: int | None, reason: str
) -> Answer:
    """Let a cut, or knockout round `number`, stand although the results now give others."""

    def decide(ledger: Ledger, state: TournamentState) -> None:
        found = [
            each for each in cuts.disputes(state) if (each.stage, each.round) == (stage, number)
        ]
        if not found:
            raise stale(ledger.length(stream))
        fact = events.CutUpheld(stage, number, found[0].due, keep_reason(reason, required=True))
        ledger.append(stream, fact)

    return on_tournament(ctx, stream, ("uphold", stage, number, reason), decide)

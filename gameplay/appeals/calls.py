"""A table calls for a referee, and a referee answers."""

from uuid import UUID

from frame.phrases import phrase
from frame.refusals import Refused
from gameplay import events
from gameplay.appeals.models import OpenCall
from gameplay.matches import queries
from gameplay.matches.commands import on_match, on_open_match
from gameplay.matches.viewer import Action
from gameplay.models import Match
from ledger import sql
from ledger.notes import keep_reason
from ledger.store import Answer, CommandContext, Ledger


def is_calling(match_id: UUID) -> bool:
    return sql.find(OpenCall, stream=match_id) is not None


def call_referee(ctx: CommandContext, match_id: UUID) -> Answer:
    """A table that is already waiting keeps its place in the queue."""

    def decide(ledger: Ledger, match: Match) -> None:
        if not is_calling(match_id):
            hand = queries.recorded_hand(match, None)
            made_at = (hand.id, len(hand.moves)) if hand else (None, 0)
            ledger.append(match_id, events.RefereeCalled(*made_at))

    return on_open_match(ctx, match_id, "call_referee", decide, Action.SCORE)


def answer_call(ctx: CommandContext, match_id: UUID, reason: str = "") -> Answer:
    def decide(ledger: Ledger, match: Match) -> None:
        if not is_calling(match_id):
            raise Refused("no_call", phrase("That call has already been answered."))
        ledger.append(match_id, events.CallAnswered(keep_reason(reason)))

    return on_match(ctx, match_id, ("answer_call", reason), decide)

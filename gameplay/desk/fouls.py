"""Ruling on a foul that the engine found.

Each ruling names the very foul, so it holds while the table plays on, and is refused once an undo
or a correction has taken that foul away.
"""

from collections.abc import Callable
from uuid import UUID, uuid4

from frame.phrases import phrase
from frame.refusals import Refused
from gameplay import events
from gameplay.matches import queries
from gameplay.matches.commands import append_recorded, on_match, on_open_match
from gameplay.matches.competition import require_running
from gameplay.matches.queries import ListedFoul
from gameplay.matches.recording import Recorder
from gameplay.models import FoulKey, Match
from gameplay.rules.protocol import Event
from ledger.notes import keep_reason
from ledger.store import Answer, CommandContext, Ledger


def penalise_foul(
    ctx: CommandContext, match_id: UUID, hand_id: UUID, key: FoulKey, reason: str = ""
) -> Answer:
    def decide(ledger: Ledger, match: Match) -> None:
        _undecided(match, hand_id, key)
        recorder = Recorder(match.rules, queries.standing_hand(match, hand_id), uuid4)
        recorder.play(penalty_for(key), keep_reason(reason))
        append_recorded(ledger, match, recorder)

    return on_open_match(ctx, match_id, ("penalise", hand_id, key, reason), decide)


def dismiss_foul(
    ctx: CommandContext, match_id: UUID, hand_id: UUID, key: FoulKey, reason: str = ""
) -> Answer:
    def decide(ledger: Ledger, match: Match) -> None:
        require_running(match)
        _undecided(match, hand_id, key)
        ledger.append(match_id, events.FoulDismissed(hand_id, *key, keep_reason(reason)))

    return on_match(ctx, match_id, ("dismiss", hand_id, key, reason), decide)


def restore_foul(
    ctx: CommandContext, match_id: UUID, hand_id: UUID, key: FoulKey, reason: str = ""
) -> Answer:
    def decide(ledger: Ledger, match: Match) -> None:
        require_running(match)
        if not _standing(match, hand_id, key).dismissed:
            raise Refused("not_dismissed", phrase("That foul is not dismissed."))
        ledger.append(match_id, events.DismissalWithdrawn(hand_id, *key, keep_reason(reason)))

    return on_match(ctx, match_id, ("restore", hand_id, key, reason), decide)


RULINGS: dict[str, Callable[[CommandContext, UUID, UUID, FoulKey, str], Answer]] = {
    "penalise": penalise_foul,
    "dismiss": dismiss_foul,
    "restore": restore_foul,
}


def penalty_for(key: FoulKey) -> Event:
    return {"type": "penalty", "seat": key.seat, "foul": key.code}


def foul_at(match: Match, hand_id: UUID, key: FoulKey) -> ListedFoul | None:
    fouls = queries.fouls_at([match])
    return next((f for f in fouls if (f.hand, f.move, f.seat, f.code) == (hand_id, *key)), None)


def _standing(match: Match, hand_id: UUID, key: FoulKey) -> ListedFoul:
    if foul := foul_at(match, hand_id, key):
        return foul
    raise Refused("no_foul", phrase("That foul no longer stands: the hand has changed."))


def _undecided(match: Match, hand_id: UUID, key: FoulKey) -> None:
    if not _standing(match, hand_id, key).undecided:
        raise Refused("ruled", phrase("That foul has already been ruled on."))

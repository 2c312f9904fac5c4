"""What a referee can do to a match."""

import hashlib
from collections.abc import Callable, Mapping
from typing import Any
from uuid import UUID, uuid4

from django.shortcuts import get_object_or_404

from clubs.queries import names_of
from frame.jsonlines import MIB, check_size
from frame.phrases import phrase
from frame.refusals import Refused
from gameplay import events
from gameplay.matches import queries, state, uploads
from gameplay.matches.competition import previewing, require_running
from gameplay.matches.fold import RecordedHand, fold_hands
from gameplay.matches.notes import keep_comments
from gameplay.matches.recording import Recorder
from gameplay.matches.second_person import require_second_person
from gameplay.matches.viewer import Action, Viewer, viewer_of
from gameplay.models import Match
from gameplay.rules.events import read_event
from gameplay.rules.protocol import Event
from gameplay.rules.record import read_record
from ledger import store
from ledger.notes import keep_reason
from ledger.store import Answer, CommandContext, Ledger, execute

MOST_HANDS = 500
LARGEST_UPLOAD = 2 * MIB


def record_move(
    ctx: CommandContext,
    match_id: UUID,
    move: Mapping[str, Any],
    hand_id: UUID | None = None,
    reason: str = "",
) -> Answer:
    """Add one record event to the last hand, or to the hand named."""

    def decide(ledger: Ledger, match: Match) -> Answer:
        hand = add_move(ledger, match, read_event(match.rules, move), hand_id, reason)
        return {"hand": hand.id, "move": len(hand.moves), "verdict": hand.verdict}

    return on_open_match(ctx, match_id, ("move", move, hand_id, reason), decide)


def add_move(
    ledger: Ledger, match: Match, event: Event, hand_id: UUID | None, reason: str = ""
) -> RecordedHand:
    check_winner(event)
    require_hands(match)
    if event["type"] == "correction":
        raise Refused("no_reason", phrase("A correction takes a reason. Use “Correct the points”."))
    recorder = Recorder(match.rules, state_in(ledger, match).hand(hand_id), uuid4)
    if event["type"] == "penalty" and recorder.hand and recorder.hand.is_totals:
        raise totals_are_no_hand()
    if hand_id and recorder.replay.begins_hand(event):
        cause = phrase("That would begin a new hand, so it can't be added to this one.")
        raise Refused("hand_over", cause)
    hand = recorder.play(event, keep_reason(reason))
    append_recorded(ledger, match, recorder)
    return hand


def require_hands(match: Match) -> None:
    """Hands that came after a sheet's totals would count twice."""
    if match.by_totals:
        raise totals_are_no_hand()


def totals_are_no_hand() -> Refused:
    cause = phrase(
        "This table's totals were entered from its sheet, so no hand or foul can be added to them. "
        "A referee can correct the totals, or void them so that hands can be recorded."
    )
    return Refused("by_totals", cause)


def check_winner(event: Event) -> None:
    """Only for points as they are typed: a record that was stored without this rule still reads."""
    winner = event.get("winner")
    is_typed = "deltas" in event and "winning_hand" not in event
    if is_typed and winner is not None and event["deltas"][winner] < 0:
        raise Refused("bad_winner", phrase("The winner can't have lost points. Check the signs."))


def upload_record(ctx: CommandContext, match_id: UUID, data: bytes) -> Answer:
    """Add a record's hands, and its comments as notes: all of them, or none."""
    check_size(len(data), LARGEST_UPLOAD)
    viewer_of(ctx.actor, match_id, Action.RECORD)
    # Read before the lock is taken, so that a large file holds up no other table.
    record = read_record(data)
    check_hands(len(record.replay.hands))

    def decide(ledger: Ledger, match: Match) -> Answer:
        uploads.check_fit(record, match.rules, names_of(match.people))
        stream = store.read_at_once(match_id)
        hands = list(fold_hands(stream).values())
        moves, places = uploads.addition_from(record, stream, hands)
        if moves:
            require_hands(match)
        recorder = Recorder(match.rules, hands[-1] if hands else None, uuid4)
        for line, move in moves.items():
            hand = recorder.play(move)
            places[line] = hand.id, len(hand.moves)
        append_recorded(ledger, match, recorder)
        notes = keep_comments(match, state_in(ledger, match).hands, record.comments, places)
        if not moves and not notes:
            raise Refused("nothing_new", phrase("The match already holds all of this record."))
        return {
            "hands": recorder.hands_begun,
            "events": len(moves),
            "skipped": len(record.events) - len(moves),
            "notes": notes,
        }

    return on_open_match(ctx, match_id, ("upload", hashlib.sha256(data).hexdigest()), decide)


def undo_move(
    ctx: CommandContext, match_id: UUID, hand_id: UUID | None = None, reason: str = ""
) -> Answer:
    def decide(ledger: Ledger, match: Match) -> None:
        take_back(ledger, match, state_in(ledger, match).hand(hand_id), reason)

    return on_open_match(ctx, match_id, ("undo", hand_id, reason), decide)


def take_back(ledger: Ledger, match: Match, hand: RecordedHand | None, reason: str = "") -> None:
    if hand is None:
        raise Refused("nothing_to_undo", phrase("There is nothing to undo."))
    recorder = Recorder(match.rules, None, uuid4)
    recorder.undo(hand, keep_reason(reason))
    append_recorded(ledger, match, recorder)


def void_hand(ctx: CommandContext, match_id: UUID, hand_id: UUID, reason: str) -> Answer:
    def decide(ledger: Ledger, match: Match) -> None:
        get_object_or_404(queries.hands_of(match), id=hand_id)
        ledger.append(match_id, events.HandVoided(hand_id, keep_reason(reason, required=True)))

    return on_open_match(ctx, match_id, ("void", hand_id, reason), decide, Action.HALT)


def confirm_match(ctx: CommandContext, match_id: UUID) -> Answer:
    def decide(ledger: Ledger, match: Match) -> None:
        hands = queries.hands_of(match)
        if not hands:
            raise Refused("no_hands", phrase("No hand has been recorded yet."))
        if open_hands := [n for n, hand in enumerate(hands, 1) if hand.is_open]:
            cause = phrase(
                "Hand %(numbers)s has no result yet. Finish it, reveal the winner, or void it.",
                numbers=open_hands,
            )
            raise Refused("open_hands", cause)
        require_second_person(ctx.actor, match)
        ledger.append(match_id, events.MatchConfirmed())

    return on_open_match(ctx, match_id, "confirm", decide)


def reopen_match(ctx: CommandContext, match_id: UUID, reason: str) -> Answer:
    def decide(ledger: Ledger, match: Match) -> None:
        if not match.confirmed:
            raise Refused("not_confirmed", phrase("The match is still open."))
        require_running(match)
        ledger.append(match_id, events.MatchReopened(keep_reason(reason, required=True)))

    return on_match(ctx, match_id, ("reopen", reason), decide)


_Decide = Callable[[Ledger, Match], Answer | None]


def on_open_match(
    ctx: CommandContext,
    match_id: UUID,
    request: object,
    decide: _Decide,
    action: Action = Action.REFEREE,
) -> Answer:
    return on_match(ctx, match_id, request, while_open(decide), action)


def while_open(decide: _Decide) -> _Decide:
    def checked(ledger: Ledger, match: Match) -> Answer | None:
        if match.confirmed:
            raise Refused("confirmed", phrase("The match is confirmed. Reopen it to change it."))
        return decide(ledger, match)

    return checked


def on_match(
    ctx: CommandContext,
    match_id: UUID,
    request: object,
    decide: _Decide,
    action: Action = Action.REFEREE,
) -> Answer:
    return on_viewed_match(ctx, viewer_of(ctx.actor, match_id, action), request, decide)


def on_viewed_match(
    ctx: CommandContext, viewer: Viewer, request: object, decide: _Decide
) -> Answer:
    """The one way to write to a match. `viewer` is the actor's, and was allowed its action."""
    seen, match_id = viewer.match, viewer.match.stream
    # A correction is compared with the whole tournament, which must stand still meanwhile.
    also = [seen.tournament] if seen.tournament and seen.ever_confirmed else []

    def under_lock(ledger: Ledger) -> Answer | None:
        match = seen if seen.read_at == ledger.head(match_id) else queries.match_of(match_id)
        # Before anything is decided, since the engine's refusals would tell who holds what.
        if viewer.action is not Action.HALT and queries.online_hand(match):
            raise hand_is_online()
        try:
            with previewing(ledger, match):
                return decide(ledger, match)
        except Refused as refusal:
            refusal.names = names_of(match.people)
            raise

    return execute(ctx, match_id, request, under_lock, also, shares_commit=not also)


def hand_is_online() -> Refused:
    cause = phrase(
        "A hand is being played at this online table. Wait until the table is between hands, "
        "or pause the table and void the hand."
    )
    return Refused("online_hand", cause)


def state_in(ledger: Ledger, match: Match) -> state.MatchState:
    """With all that the running command has appended so far."""
    return state.load(match.stream, ledger.end(match.stream))


def append_recorded(ledger: Ledger, match: Match, recorder: Recorder) -> None:
    check_hands(match.hands + recorder.hands_begun)
    before = state_in(ledger, match)
    state.advance(match.stream, before, ledger.record(match.stream, recorder.facts))


def check_hands(hands: int) -> None:
    if hands > MOST_HANDS:
        cause = phrase("A match can have at most %(limit)s hands.", limit=MOST_HANDS)
        raise Refused("too_many_hands", cause)

"""Correcting a hand: its points, its moves or its verdict. The history keeps what it was."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID, uuid4

from frame.phrases import phrase
from frame.refusals import Refused
from gameplay import events
from gameplay.events import OPEN_OUTCOMES
from gameplay.matches import queries
from gameplay.matches.commands import (
    append_recorded,
    check_winner,
    on_match,
    on_open_match,
)
from gameplay.matches.competition import competition_of, require_running
from gameplay.matches.fold import RecordedHand
from gameplay.matches.recording import Recorder, differs, verdict_on
from gameplay.matches.viewer import Action
from gameplay.models import Match
from gameplay.rules.corrected import winner_after
from gameplay.rules.events import read_event
from gameplay.rules.protocol import Event, Rules
from gameplay.rules.replay import replay_events
from ledger.notes import keep_reason
from ledger.store import Answer, CommandContext, Ledger


def correct_points(
    ctx: CommandContext, match_id: UUID, hand_id: UUID, result: Mapping[str, Any], reason: str
) -> Answer:
    """The play stays, under these points. Without a `winner`, the win follows the points."""

    def decide(ledger: Ledger, match: Match) -> None:
        hand = queries.standing_hand(match, hand_id)
        require_running(match)
        note = keep_reason(reason, required=True)
        given = read_event(match.rules, _correction(hand, result))
        if hand.verdict:
            winner = winner_after(hand.verdict.winner, hand.verdict.deltas, given)
            given |= {"winner": winner}
        check_winner(given)
        append_correction(ledger, match, hand, given, note)
        ask_second_person(ledger, match, note)

    return on_match(ctx, match_id, ("correct", hand_id, result, reason), decide)


def record_again(
    ctx: CommandContext, match_id: UUID, hand_id: UUID, dealer: int, keep_cards: bool, reason: str
) -> Answer:
    """The hand goes back to its deal, and keeps its place."""

    def decide(ledger: Ledger, match: Match) -> None:
        first = queries.standing_hand(match, hand_id).moves[0]
        same_dealer = first.get("dealer", dealer) == dealer
        deal = {
            **(first if keep_cards else {}),
            "type": "deal",
            "dealer": dealer,
            "carry": first.get("carry", {}) if same_dealer else {},
        }
        move, note = read_event(match.rules, deal), keep_reason(reason, required=True)
        verdict = judged(match.rules, hand_id, [move])
        ledger.append(match_id, events.HandReplaced(hand_id, move, note), verdict)

    request = ("record_again", hand_id, dealer, keep_cards, reason)
    return on_open_match(ctx, match_id, request, decide, Action.RECORD)


def adopt_verdict(ctx: CommandContext, match_id: UUID, hand_id: UUID, reason: str) -> Answer:
    def decide(ledger: Ledger, match: Match) -> None:
        verdict = todays_verdict(match.rules, queries.standing_hand(match, hand_id))
        require_running(match)
        if verdict is None:
            cause = phrase("Today's rules give no other result for this hand.")
            raise Refused("same_verdict", cause)
        note = keep_reason(reason, required=True)
        ledger.append(match_id, events.VerdictAdopted(hand_id, note), verdict)
        if match.confirmed and verdict.outcome in OPEN_OUTCOMES:
            ledger.append(match_id, events.MatchReopened(note))
        else:
            ask_second_person(ledger, match, note)

    return on_match(ctx, match_id, ("adopt", hand_id, reason), decide)


def todays_verdict(rules: Rules, hand: RecordedHand) -> events.HandJudged | None:
    """None if it is the one on record, or if today's rules refuse the moves."""
    try:
        today = judged(rules, hand.id, hand.moves)
    except Refused:
        return None
    return today if hand.verdict and differs(hand.verdict, today) else None


def judged(rules: Rules, hand_id: UUID, moves: list[Event]) -> events.HandJudged:
    return verdict_on(rules, RecordedHand(hand_id, moves), replay_events(rules, moves).hands[-1])


def append_correction(
    ledger: Ledger, match: Match, hand: RecordedHand, points: Mapping[str, Any], note: UUID | None
) -> None:
    recorder = Recorder(match.rules, hand, uuid4)
    recorder.play(read_event(match.rules, _correction(hand, points)), note)
    append_recorded(ledger, match, recorder)


def ask_second_person(ledger: Ledger, match: Match, note: UUID | None) -> None:
    """Or correcting a confirmed match would be a way round the second person."""
    if match.confirmed and competition_of(match).second_person:
        ledger.append(match.stream, events.MatchReopened(note))


def _correction(hand: RecordedHand, points: Mapping[str, Any]) -> Event:
    # A line of totals still stands for as many hands.
    return {**points, "type": "correction", "covers": hand.moves[0].get("covers")}

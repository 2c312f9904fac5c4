"""Deciding which facts a move or an undo adds to a match."""

from collections.abc import Callable
from uuid import UUID

from msgspec.structs import replace

from gameplay import events
from gameplay.matches.fold import RecordedHand
from gameplay.rules.corrected import exchanged
from gameplay.rules.protocol import Event, Hand, Rules
from gameplay.rules.replay import Replay
from ledger.events import Fact


class Recorder:
    """Goes on from one hand, so a move costs the same however long the match already is."""

    def __init__(self, rules: Rules, hand: RecordedHand | None, new_id: Callable[[], UUID]) -> None:
        self.rules = rules
        self.hand = hand.copy() if hand else None
        self.facts: list[Fact] = []
        self.hands_begun = 0
        self.replay = hand.played(rules).replay.copy() if hand else Replay(rules)
        self._new_id = new_id

    def play(self, move: Event, reason: UUID | None = None) -> RecordedHand:
        if self.hand is None or self.replay.begins_hand(move):
            played = self.replay.play(move, 1)
            self.hand = RecordedHand(self._new_id(), [played.opening()])
            self.facts.append(events.HandBegun(self.hand.id, played.opening()))
            self.hands_begun += 1
        else:
            played = self.replay.play(move, len(self.hand.moves) + 1)
            self.hand.moves.append(move)
            self.facts.append(events.MoveMade(self.hand.id, move, reason))
        self._judge(self.hand, played)
        return self.hand

    def undo(self, hand: RecordedHand, reason: UUID | None) -> None:
        if len(hand.moves) == 1:
            self.facts.append(events.HandVoided(hand.id, reason))
            return
        hand = hand.without_last_move()
        self.facts.append(events.MoveUndone(hand.id, reason))
        self._judge(hand, hand.played(self.rules).hand)

    def _judge(self, hand: RecordedHand, played: Hand) -> None:
        verdict = verdict_on(self.rules, hand, played)
        if hand.verdict is None or differs(hand.verdict, verdict):
            hand.verdict = verdict
            self.facts.append(verdict)


def verdict_on(rules: Rules, hand: RecordedHand, played: Hand) -> events.HandJudged:
    verdict = played.verdict()
    called = None
    for move in hand.moves:
        if move["type"] == "penalty":
            called = move["seat"], move["foul"]
        elif called and "swapped" in move:
            called = exchanged(called[0], move["swapped"]), called[1]

    def is_charged(seat: int, code: str) -> bool:
        # A later penalty replaces the one before it.
        return (seat, code) == called if called else not rules.game.fouls[code].needs_referee

    fouls = [events.FoundFoul(*foul, is_charged(foul.seat, foul.code)) for foul in verdict.fouls]
    return events.HandJudged(
        hand=hand.id,
        outcome=verdict.outcome,
        winner=verdict.winner,
        deltas=list(verdict.deltas),
        fouls=fouls,
        score=verdict.stored_score(),
        revision=rules.game.revision,
    )


def differs(recorded: events.HandJudged, today: events.HandJudged) -> bool:
    return replace(recorded, revision=today.revision) != today

"""From a match's stream to its effective record: what stands after every correction."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from uuid import UUID

from gameplay import events
from gameplay.rules.protocol import Event
from ledger.events import Recorded


@dataclass
class RecordedHand:
    id: UUID
    moves: list[Event]
    verdict: events.HandJudged | None = None
    # The event that holds `verdict`.
    judged_at: int = 0

    @property
    def is_totals(self) -> bool:
        """Whether its points are those of several hands."""
        return bool(self.moves[0].get("covers", 1) > 1)

    @property
    def in_progress(self) -> bool:
        return self.verdict is None or self.verdict.outcome == "unfinished"


def fold_hands(stream: Iterable[Recorded]) -> dict[UUID, RecordedHand]:
    """The hands that begin within `stream`, which may be just the tail of one."""
    hands: dict[UUID, RecordedHand] = {}
    for event in stream:
        match event.fact:
            case events.HandBegun(hand, move):
                hands[hand] = RecordedHand(hand, [move])
            case events.MoveMade(hand, move) if hand in hands:
                hands[hand].moves.append(move)
            case events.HandJudged(hand) if hand in hands:
                hands[hand].verdict = event.fact
                hands[hand].judged_at = event.seq
            case events.MoveUndone(hand) if hand in hands:
                hands[hand].moves.pop()
            case events.HandReplaced(hand, move) if hand in hands:
                hands[hand].moves = [move]
            case events.HandVoided(hand):
                hands.pop(hand, None)
    return hands


def record_events(hands: Iterable[RecordedHand]) -> Iterator[Event]:
    after_unfinished = False
    for hand in hands:
        first = hand.moves[0]
        # Without `carry`, a lone result would be read as the end of the hand before it.
        yield {**first, "carry": first.get("carry", {})} if after_unfinished else first
        yield from hand.moves[1:]
        after_unfinished = hand.in_progress

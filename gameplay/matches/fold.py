"""From a match's stream to its effective record: what stands after every correction."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple
from uuid import UUID

from gameplay import events
from gameplay.rules.concealment import names_concealed
from gameplay.rules.observation import NO_SEAT, seen_by
from gameplay.rules.protocol import Event, Hand, Rules
from gameplay.rules.replay import Replay
from ledger.events import Recorded


class Played(NamedTuple):
    """A hand's first moves, as the engine has played them. It is shared: play on a copy."""

    replay: Replay
    moves: int
    # Whether they name a card that the other seats can't see.
    holds_concealed: bool

    @property
    def hand(self) -> Hand:
        return self.replay.hands[-1]


@dataclass
class RecordedHand:
    """One that comes from a `MatchState` is shared: change only a `copy()`."""

    id: UUID
    moves: list[Event]
    verdict: events.HandJudged | None = None
    # The event that holds `verdict`.
    judged_at: int = 0
    # Who recorded each move.
    authors: list[str] = field(default_factory=list, compare=False)
    # As far as it was last played, so that a further move is played alone.
    _played: Played | None = field(default=None, compare=False, repr=False)

    @property
    def is_totals(self) -> bool:
        """Whether its points are those of several hands."""
        return bool(self.moves[0].get("covers", 1) > 1)

    @property
    def in_progress(self) -> bool:
        return self.verdict is None or self.verdict.outcome == "unfinished"

    def copy(self) -> "RecordedHand":
        moves, authors = list(self.moves), list(self.authors)
        return RecordedHand(self.id, moves, self.verdict, self.judged_at, authors, self._played)

    def played(self, rules: Rules) -> Played:
        known = self._played or Played(Replay(rules), 0, False)
        if known.moves == len(self.moves):
            return known
        replay, concealed = known.replay.copy(), known.holds_concealed
        for line, move in enumerate(self.moves[known.moves :], known.moves + 1):
            before = replay.hands[-1] if replay.hands else None
            concealed = concealed or names_concealed(rules, before, move)
            replay.play(move, line)
        self._played = played = Played(replay, len(self.moves), concealed)
        return played

    def face_up(self, rules: Rules) -> "RecordedHand":
        seen = filter(None, (seen_by(rules, move, NO_SEAT) for move in self.moves))
        return replace(self, moves=list(seen), _played=None)

    def without_last_move(self) -> "RecordedHand":
        return replace(self, moves=self.moves[:-1], authors=self.authors[:-1], _played=None)


def fold_hands(
    stream: Iterable[Recorded], before: Mapping[UUID, RecordedHand] | None = None
) -> dict[UUID, RecordedHand]:
    """The hands that stand once `stream` has followed `before`, which is left as it was."""
    before = before or {}
    hands = dict(before)

    def own(hand: UUID) -> RecordedHand:
        if hands[hand] is before.get(hand):
            hands[hand] = hands[hand].copy()
        return hands[hand]

    for event in stream:
        match event.fact:
            case events.MoveMade(hand, move) if hand in hands:
                changed = own(hand)
                changed.moves.append(move)
                changed.authors.append(sys.intern(event.actor))
            case events.HandBegun(hand, move):
                if last := next(reversed(hands), None):
                    # Only the hand in play is worth its engine's memory.
                    own(last)._played = None
                hands[hand] = RecordedHand(hand, [move], authors=[event.actor])
            case events.HandJudged(hand) if hand in hands:
                changed = own(hand)
                changed.verdict, changed.judged_at = event.fact, event.seq
            case events.MoveUndone(hand) if hand in hands:
                hands[hand] = hands[hand].without_last_move()
            case events.HandReplaced(hand, move) if hand in hands:
                again = replace(hands[hand], moves=[move], authors=[event.actor], _played=None)
                hands[hand] = again
            case events.HandVoided(hand):
                hands.pop(hand, None)
    return hands


def standing_alone(hand: RecordedHand) -> list[Event]:
    """With its `carry`, a hand inherits nothing from whichever comes before it in a file."""
    first, *rest = hand.moves
    return [{**first, "carry": first.get("carry", {})}, *rest]


def record_events(hands: Iterable[RecordedHand]) -> Iterator[Event]:
    after_unfinished = False
    for hand in hands:
        first = hand.moves[0]
        # Without `carry`, a lone result would be read as the end of the hand before it.
        yield {**first, "carry": first.get("carry", {})} if after_unfinished else first
        yield from hand.moves[1:]
        after_unfinished = hand.in_progress

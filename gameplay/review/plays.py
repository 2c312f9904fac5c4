"""A hand as a review reads it: the deal and the moves, with no name, comment or ruling."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from gameplay.bots.positions import knows_its_cards
from gameplay.bots.reviewing import moves_played
from gameplay.rules.observation import HandInPlay
from gameplay.rules.protocol import Event, Rules
from gameplay.rules.registry import rules_for
from gameplay.rules.replay import replay_events


class Play(NamedTuple):
    rules: Rules
    # With every card that a reveal has named.
    events: Sequence[Event]
    # Each event's line in its record, or its move in the viewer. A review counts from 1 instead.
    lines: Sequence[int] = ()

    def as_json(self) -> list[Any]:
        """The same for the same play, wherever it was recorded."""
        return [self.rules.game.id, dict(self.rules.options), self.rules.seats, self.events]

    @classmethod
    def from_json(cls, data: Sequence[Any], lines: Sequence[int] = ()) -> "Play":
        game, options, seats, events = data
        return cls(rules_for(game, options, seats), events, lines)

    @property
    def text(self) -> str:
        return json.dumps(self.as_json(), sort_keys=True)

    def line_of(self, number: int) -> int:
        return self.lines[number - 1]


def play_of(rules: Rules, hand: Sequence[tuple[int, Event]]) -> Play:
    """`hand` is one of `known_hands`."""
    moves = moves_played(hand)
    return Play(rules, [event for _, event in moves], [line for line, _ in moves])


def ended_play(rules: Rules, moves: Sequence[Event]) -> Play | None:
    """None for a hand in progress, and for one in which no seat's cards are known."""
    hand = replay_events(rules, moves).hands[-1]
    play = play_of(rules, list(enumerate(hand.hindsight(moves), 1)))
    if not hand.over or len(play.events) < 2:
        return None
    dealt = HandInPlay(rules, play.events[:1])
    playing = (n for n, seat in enumerate(dealt.hand.view(()).seats) if not seat.sits_out)
    return play if any(knows_its_cards(dealt.observe(seat)) for seat in playing) else None

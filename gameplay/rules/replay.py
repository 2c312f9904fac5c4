"""Playing events into hands, for any game."""

from collections.abc import Iterable
from typing import Any, cast

from frame.phrases import Who, phrase
from frame.refusals import Refused
from gameplay.rules.copying import copy_of
from gameplay.rules.corrected import CorrectedHand
from gameplay.rules.entered import EnteredHand
from gameplay.rules.protocol import Event, Hand, Rules
from gameplay.rules.shown import ShownHand

MOST_EVENTS_A_HAND = 500


class Replay:
    """The hands of one match, as far as they have been played."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.hands: list[Hand] = []
        # The line on which each hand begins.
        self.first_lines: list[int] = []
        self._events_in_hand = 0

    def play(self, event: Event, line: int) -> Hand:
        """Play one event that `read_event` has read, and give the hand that it belongs to."""
        hands = self.hands
        if self.begins_hand(event):
            hands.append(self._begin(event))
            self.first_lines.append(line)
            self._events_in_hand = 0
        elif not hands:
            raise Refused("no_deal", phrase("No hand has been dealt yet."))
        elif self._events_in_hand >= MOST_EVENTS_A_HAND:
            cause = phrase("A hand can have at most %(limit)s events.", limit=MOST_EVENTS_A_HAND)
            raise Refused("too_large", cause)
        else:
            if event["type"] == "correction" and not isinstance(hands[-1], CorrectedHand):
                hands[-1] = cast(Hand, CorrectedHand(self.rules, hands[-1]))
            hands[-1].apply(event, line)
        if "winning_hand" in event:
            hands[-1] = cast(Hand, ShownHand(self.rules, hands[-1], event))
        self._events_in_hand += 1
        return hands[-1]

    def copy(self) -> "Replay":
        """Playing on in either leaves the other as it was."""
        return copy_of(self)

    def begins_hand(self, event: Event) -> bool:
        kind = event["type"]
        if kind == "result":
            return "carry" in event or not self.hands or self.hands[-1].over
        return bool(kind == "deal")

    def as_json(self) -> dict[str, Any]:
        return {
            "game": self.rules.game.id,
            "totals": self.totals(),
            "hands": [hand.verdict().as_json() for hand in self.hands],
        }

    def totals(self) -> list[int]:
        deltas = [hand.verdict().deltas for hand in self.hands]
        return [sum(hand[seat] for hand in deltas) for seat in range(self.rules.seats)]

    def _begin(self, event: Event) -> Hand:
        if event["type"] == "result":
            if "carry" not in event and self.hands and (carry := self.hands[-1].succession().carry):
                event = {**event, "carry": carry}
            return EnteredHand(self.rules, event)
        if "carry" not in event:
            event = {**event, "carry": self._inherited(event["dealer"])}
        game, options, seats = self.rules
        return game.deal(options, seats, event)

    def _inherited(self, dealer: int) -> dict[str, Any]:
        if not self.hands:
            return {}
        if not self.hands[-1].over:
            cause = phrase("The hand in progress must end before the next is dealt.")
            raise Refused("hand_in_progress", cause)
        due, carry = self.hands[-1].succession()
        if due is not None and due != dealer:
            cause = phrase(
                "The deal falls to %(due)s, not to %(named)s.", due=Who(due), named=Who(dealer)
            )
            raise Refused("wrong_dealer", cause)
        return carry


def replay_events(rules: Rules, events: Iterable[Event]) -> Replay:
    """Replay events that were read before, numbering them from 1."""
    replay = Replay(rules)
    for line, event in enumerate(events, 1):
        replay.play(event, line)
    return replay

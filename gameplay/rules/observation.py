"""A hand as its players know it. Each seat sees a record with the others' cards left out."""

from collections.abc import Iterable
from copy import copy

from frame.refusals import Refused
from gameplay.rules.chance import Chance
from gameplay.rules.copying import copy_of
from gameplay.rules.events import event_type
from gameplay.rules.protocol import UNSEEN, Event, Observation, Rules

NO_SEAT = -1

_MOST_GUESSES = 200


def seen_by(rules: Rules, event: Event, seat: int) -> Event | None:
    """The event without what the seat can't see, or None if it sees nothing of it."""
    game, kind = rules.game, event["type"]
    if "hands" in event or "stock" in event:
        hands = event.get("hands") or [None] * rules.seats
        own = [hand if each == seat else None for each, hand in enumerate(hands)]
        return {key: value for key, value in event.items() if key != "stock"} | {"hands": own}
    if event.get("seat", seat) == seat:
        return event
    if kind == "reveal" or kind in game.secret_moves:
        return None
    for key in event_type(game, kind).keys:
        if key.shape in ("covered_card", "covered_cards"):
            event = {**event, key.name: " ".join(UNSEEN * len(game.split(event[key.name])))}
    return event


def record_seen_by(rules: Rules, events: Iterable[Event], seat: int) -> list[Event]:
    return [seen for event in events if (seen := seen_by(rules, event, seat))]


def observation_of(rules: Rules, events: Iterable[Event], seat: int) -> Observation:
    """For a single look at a hand. `NO_SEAT` sees only what lies face up."""
    deal, *moves = record_seen_by(rules, events, seat)
    hand = rules.game.deal(rules.options, rules.seats, deal)
    for line, move in enumerate(moves, 2):
        hand.apply(move, line)
    return Observation(rules, seat, [deal, *moves], hand)


class HandInPlay:
    """One deal and its moves so far. The deal has its `carry`, if it inherits anything."""

    def __init__(self, rules: Rules, events: Iterable[Event]) -> None:
        deal, *moves = events
        self.rules = rules
        self.events = [deal]
        self.hand = rules.game.deal(rules.options, rules.seats, deal)
        # Each seat's observation, and how many of `events` it has taken in.
        self._seen: dict[int, tuple[Observation, int]] = {}
        for move in moves:
            self.apply(move)

    def apply(self, event: Event) -> None:
        self.hand.apply(event, len(self.events) + 1)
        self.events.append(event)

    def copy(self) -> "HandInPlay":
        """Playing on in either leaves the other as it was."""
        other = copy(self)
        other.events, other.hand, other._seen = self.events.copy(), copy_of(self.hand), {}
        return other

    def observe(self, seat: int) -> Observation:
        """It is good until the next event: asking again brings the same one up to date."""
        rules = self.rules
        if seat not in self._seen:
            self._seen[seat] = observation_of(rules, self.events[:1], seat), 1
        observation, taken = self._seen[seat]
        for event in self.events[taken:]:
            if seen := seen_by(rules, event, seat):
                observation.events.append(seen)
                observation.hand.apply(seen, len(observation.events))
        self._seen[seat] = observation, len(self.events)
        return observation


def resample(seen: Observation, chance: Chance) -> HandInPlay:
    """A whole hand that the seat could be in, while play goes on and it knows its own cards.

    The others have made no foul but those that it can prove, or else as few as could be found.
    """
    proven, found, refusals = len(seen.hand.verdict().fouls), [], []
    for _ in range(_MOST_GUESSES):
        try:
            play = HandInPlay(seen.rules, seen.rules.game.guess(seen, chance))
        except Refused as refusal:
            refusals.append(refusal)
            continue
        if len(play.hand.verdict().fouls) <= proven:
            return play
        found.append(play)
    if not found:
        raise refusals[-1]
    return min(found, key=lambda play: len(play.hand.verdict().fouls))

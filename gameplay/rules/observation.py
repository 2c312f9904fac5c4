"""A hand as its players know it. Each seat sees a record with the others' cards left out."""

from collections.abc import Iterable

from gameplay.rules.events import event_type
from gameplay.rules.protocol import UNSEEN, Event, Observation, Rules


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

    def observe(self, seat: int) -> Observation:
        """It is good until the next event: asking again brings the same one up to date."""
        rules = self.rules
        if seat not in self._seen:
            deal = seen_by(rules, self.events[0], seat) or self.events[0]
            hand = rules.game.deal(rules.options, rules.seats, deal)
            self._seen[seat] = Observation(rules, seat, [deal], hand), 1
        observation, taken = self._seen[seat]
        for event in self.events[taken:]:
            if seen := seen_by(rules, event, seat):
                observation.events.append(seen)
                observation.hand.apply(seen, len(observation.events))
        self._seen[seat] = observation, len(self.events)
        return observation

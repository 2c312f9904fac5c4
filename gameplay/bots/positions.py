"""A position to advise on: one hand, as one seat has seen it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from frame.phrases import Translate, Who, phrase
from frame.refusals import Refused
from gameplay.bots.explaining import explain
from gameplay.bots.levels import LEVELS
from gameplay.rules.chance import Chance
from gameplay.rules.events import one_of, read_event, wrong_value
from gameplay.rules.observation import HandInPlay
from gameplay.rules.protocol import Advice, Event, Hand, Observation, Rules
from gameplay.rules.record import Record
from gameplay.rules.registry import rules_for
from gameplay.rules.replay import MOST_EVENTS_A_HAND, Replay

LONGEST_SEED = 200
# These end or overrule play, and are no part of it.
RULINGS = ("result", "penalty", "correction")


class Position(NamedTuple):
    seen: Observation
    level: str = "strong"
    seed: str = ""

    def advice(self) -> Sequence[Advice]:
        return explain(self.seen, self.level, Chance(self.seed))

    def as_json(self, translate: Translate) -> dict[str, Any]:
        return {"choices": [each.as_json(translate) for each in self.advice()]}


def read_position(raw: Mapping[str, Any]) -> Position:
    """Any card that the seat can't see is checked, and then left out."""
    players, seat, events = raw.get("players"), raw.get("seat"), raw.get("events")
    seats = len(players) if type(players) is list else players
    if type(seats) is not int:
        raise wrong_value("players", phrase("the number of seats"), players)
    rules = rules_for(raw.get("game"), raw.get("options"), seats)
    if type(seat) is not int or not 0 <= seat < seats:
        wanted = phrase("a whole number from %(low)s to %(high)s", low=0, high=seats - 1)
        raise wrong_value("seat", wanted, seat)
    if (
        type(events) is not list
        or not 0 < len(events) <= MOST_EVENTS_A_HAND
        or any(type(each) is not dict for each in events)
    ):
        wanted = phrase("a list of 1 to %(limit)s events", limit=MOST_EVENTS_A_HAND)
        raise wrong_value("events", wanted, events)
    level = "strong" if raw.get("level") is None else one_of("level", raw["level"], tuple(LEVELS))
    seed = "" if raw.get("seed") is None else raw["seed"]
    if type(seed) not in (str, int) or len(str(seed)) > LONGEST_SEED:
        wanted = phrase("a number, or text of at most %(limit)s characters", limit=LONGEST_SEED)
        raise wrong_value("seed", wanted, seed)
    return Position(_observed(rules, _one_hand(rules, events), seat), level, str(seed))


def last_position(record: Record, seat: int) -> Observation:
    """Where the record ends."""
    hands = known_hands(record)
    if not hands or hands[-1][0][1]["type"] != "deal":
        raise Refused("no_deal", phrase("No hand has been dealt yet."))
    return _observed(record.rules, [event for _, event in hands[-1]], seat)


def known_hands(record: Record) -> list[list[tuple[int, Event]]]:
    """Each hand's events with their lines, and with every card that a reveal has named."""
    hands: list[list[int]] = []
    firsts = set(record.replay.first_lines)
    for line in record.events:
        if line in firsts:
            hands.append([])
        hands[-1].append(line)
    return [
        list(zip(lines, _known(hand, [record.events[line] for line in lines]), strict=True))
        for lines, hand in zip(hands, record.replay.hands, strict=True)
    ]


def knows_its_cards(seen: Observation) -> bool:
    own = seen.hand.view([seen.seat]).seats[seen.seat]
    return own.concealed is not None or not own.held


def _known(hand: Hand, events: Sequence[Event]) -> list[Event]:
    """With what the hand inherited, so that it can be played by itself."""
    first, *rest = hand.hindsight(events)
    carry = hand.opening().get("carry")
    return [{**first, "carry": carry} if carry else first, *rest]


def _one_hand(rules: Rules, given: Sequence[Mapping[str, Any]]) -> list[Event]:
    replay, events = Replay(rules), []
    for number, raw in enumerate(given, 1):
        try:
            events.append(event := read_event(rules, raw))
            if (event["type"] == "deal") != (number == 1) or len(replay.hands) > 1:
                raise Refused("not_one_hand", phrase("A position is one deal and its moves."))
            replay.play(event, number)
        except Refused as refusal:
            cause = phrase("Event %(number)s: %(cause)s", number=number, cause=refusal.cause)
            raise Refused(refusal.code, cause) from None
    return replay.hands[0].hindsight(events)


def _observed(rules: Rules, events: Sequence[Event], seat: int) -> Observation:
    if any(event["type"] in RULINGS for event in events):
        raise Refused("hand_over", phrase("The hand is over. Deal the next one first."))
    moves = (event for event in events if event["type"] != "reveal")
    seen = HandInPlay(rules, moves).observe(seat)
    if not knows_its_cards(seen):
        cause = phrase(
            "The cards of %(seat)s are not all known. Give them in the deal's “hands”, "
            "and name each card that the seat took.",
            seat=Who(seat),
        )
        raise Refused("unknown_cards", cause)
    return seen

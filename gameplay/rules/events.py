"""Record events: those that all games share, and the reading of any game's events."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

from frame.phrases import Phrase, Who, phrase, quoted
from frame.refusals import Refused
from gameplay.rules.card_text import Cards
from gameplay.rules.protocol import CARD_SHAPES, UNSEEN, Event, EventType, Game, Key, Rules, Shape
from gameplay.rules.verdicts import check_sum

MOST_POINTS = 1_000_000_000
MOST_GROUPS = 8
LONGEST_CARDS = 400
# True on a move that a bot chose at an online table. No rule reads it.
BY_BOT = "bot"

DEALER = Key("dealer", "seat", phrase("Dealer"))
SEAT = Key("seat", "seat", phrase("Player"))
CARD = Key("card", "card", phrase("Card"))
CARDS = Key("cards", "cards", phrase("Cards played"))
CARRY = Key("carry", "carry", phrase("Carried over"), required=False)
_POINTS = (
    Key("deltas", "deltas", phrase("Points")),
    Key("winner", "seat", phrase("Winner"), required=False),
    Key(
        "covers",
        "number",
        phrase("Hands added up"),
        required=False,
        aside=phrase("the totals of %(value)s hands"),
    ),
)

SHARED_EVENTS = {
    "deal": EventType(
        phrase("Deal"),
        phrase("%(dealer)s deals"),
        (
            DEALER,
            Key("hands", "hands", phrase("Cards dealt"), required=False),
            Key("stock", "cards", phrase("Stock, in drawing order"), required=False),
            CARRY,
        ),
    ),
    "reveal": EventType(
        phrase("Reveal"),
        phrase("%(seat)s reveals %(cards)s"),
        (SEAT, Key("cards", "cards", phrase("Concealed cards"))),
    ),
    "penalty": EventType(
        phrase("Penalty"),
        phrase("%(seat)s is penalised: %(foul)s"),
        (SEAT, Key("foul", "foul", phrase("Foul"))),
    ),
    "result": EventType(
        phrase("Points only"),
        phrase("Points entered: %(deltas)s"),
        (
            *_POINTS,
            Key("winning_hand", "winning_hand", phrase("The winning hand"), required=False),
            CARRY,
        ),
    ),
}
# A referee's ruling on any game's hand, and so among no game's own events.
CORRECTION = EventType(
    phrase("Correct the points"),
    phrase("A referee corrects the points to %(deltas)s"),
    (*_POINTS, Key("swapped", "seats", phrase("Mend swapped seats"), required=False)),
)


def event_type(game: Game, name: str) -> EventType:
    return CORRECTION if name == "correction" else game.events[name]


def with_face_down(reveal: EventType, hint: Phrase) -> EventType:
    """The `reveal` of a game in which cards go down unseen."""
    face_down = Key(
        "face_down",
        "covered_cards",
        phrase("Cards put face down"),
        required=False,
        hint=hint,
        aside=phrase("face down: %(value)s"),
    )
    return reveal._replace(keys=(SEAT, reveal.keys[1]._replace(required=False), face_down))


def with_hands(deal: Event, found: Iterable[str | None]) -> Event:
    """Hands that the deal gives stay as written, so that the same record is known again."""
    hands = list(found)
    hands = [given or hand for given, hand in zip(deal.get("hands", hands), hands, strict=True)]
    return {**deal, "hands": hands} if any(hands) else deal


def read_event(rules: Rules, raw: Mapping[str, Any]) -> Event:
    """The event as a record writes it: cards spelled one way, unknown keys dropped."""
    name = raw.get("type")
    if type(name) is not str or (name not in rules.game.events and name != "correction"):
        raise Refused("unknown_event", _unknown_type(rules.game, name))
    event = {"type": name, **read_keys(rules, event_type(rules.game, name).keys, raw, name)}
    if raw.get(BY_BOT) is True:
        event[BY_BOT] = True
    if "deltas" in event:
        check_sum(event["deltas"], rules.game.hand_sum(rules.options) * event.get("covers", 1))
    return event


def read_keys(rules: Rules, keys: Iterable[Key], raw: Mapping[str, Any], owner: object) -> Event:
    values: Event = {}
    for known in keys:
        key = known.name
        value = raw.get(key)
        if value is None:
            if known.required:
                cause = phrase("A “%(type)s” event needs “%(key)s”.", type=owner, key=key)
                raise Refused("missing_key", cause)
        elif known.shape == "marks":
            values[key] = _marks(known, value)
        elif known.choices:
            values[key] = one_of(key, value, known.choices)
        else:
            values[key] = _READERS[known.shape](rules, key, value)
    return values


def tell(game: Game, event: Event) -> Phrase:
    """The event in words."""
    kind = event_type(game, event["type"])
    values: dict[str, object] = {}
    for key in kind.keys:
        value = event.get(key.name)
        if value is None:
            value = ""
        elif key.shape == "seat":
            value = Who(value)
        elif key.shape == "foul":
            value = game.fouls[value].name
        values[key.name] = _marked(key, value)
    told = Phrase(kind.told.text, values)
    for aside in asides(game, event):
        told = phrase("%(move)s (%(aside)s)", move=told, aside=aside)
    return phrase("%(move)s (by a bot)", move=told) if event.get(BY_BOT) else told


def asides(game: Game, event: Event) -> list[Phrase]:
    return [
        Phrase(key.aside.text, {"value": _marked(key, event[key.name])})
        for key in event_type(game, event["type"]).keys
        if key.aside and event.get(key.name)
    ]


def _marked(key: Key, value: Any) -> object:
    if key.shape not in CARD_SHAPES:
        return value
    return [*map(Cards, value)] if key.shape == "groups" else Cards(value)


def read_cards(game: Game, key: str, value: object, covered: bool = False) -> str:
    if type(value) is not str:
        raise wrong_value(key, phrase("cards written as text"), value)
    if len(value) > LONGEST_CARDS:
        wanted = phrase("at most %(limit)s characters long", limit=LONGEST_CARDS)
        raise wrong_value(key, wanted, value)
    cards = game.spell(value)
    if UNSEEN in cards and not covered:
        raise wrong_value(key, phrase("cards that were seen, with no ?"), value)
    return cards


def read_card(game: Game, key: str, value: object) -> str:
    if type(value) is str and value in game.kinds:
        return value
    card = read_cards(game, key, value)
    if card not in game.kinds:
        raise wrong_value(key, phrase("one card"), value)
    return card


def wrong_value(key: str, wanted: Phrase, value: object) -> Refused:
    cause = phrase(
        "“%(key)s” must be %(wanted)s, not “%(value)s”.",
        key=key,
        wanted=wanted,
        value=quoted(value),
    )
    return Refused("bad_value", cause)


def _unknown_type(game: Game, name: object) -> Phrase:
    if name is None:
        return phrase("The event has no “type”.")
    return phrase(
        "This game has no event “%(type)s”. Its events are: %(types)s.",
        type=quoted(name),
        types=list(game.events),
    )


def _seat(rules: Rules, key: str, value: Any) -> int:
    if type(value) is not int or not 0 <= value < rules.seats:
        wanted = phrase("a seat from 0 to %(last)s", last=rules.seats - 1)
        raise wrong_value(key, wanted, value)
    return value


def _seats(rules: Rules, key: str, value: Any) -> list[int]:
    if type(value) is not list or len(value) > rules.seats:
        raise wrong_value(
            key, phrase("a list of at most %(seats)s seats", seats=rules.seats), value
        )
    return sorted({_seat(rules, key, seat) for seat in value})


def _covered_card(rules: Rules, key: str, value: Any) -> str:
    if read_cards(rules.game, key, value, covered=True) == UNSEEN:
        return UNSEEN
    return read_card(rules.game, key, value)


def _groups(rules: Rules, key: str, value: Any) -> list[str]:
    if type(value) is not list or not 1 <= len(value) <= MOST_GROUPS:
        wanted = phrase("a list of 1 to %(limit)s groups of cards", limit=MOST_GROUPS)
        raise wrong_value(key, wanted, value)
    return [read_cards(rules.game, key, group) for group in value]


def _hands(rules: Rules, key: str, value: Any) -> list[str | None]:
    return [
        None if hand is None else read_cards(rules.game, key, hand)
        for hand in _one_for_each_seat(rules, key, value)
    ]


def _number(rules: Rules, key: str, value: Any, low: int = 1) -> int:
    if type(value) is not int or not low <= value <= MOST_POINTS:
        wanted = phrase("a whole number from %(low)s to %(high)s", low=low, high=MOST_POINTS)
        raise wrong_value(key, wanted, value)
    return value


def _deltas(rules: Rules, key: str, value: Any) -> list[int]:
    given = _one_for_each_seat(rules, key, value)
    return [_number(rules, key, delta, -MOST_POINTS) for delta in given]


def _one_for_each_seat(rules: Rules, key: str, value: Any) -> list[Any]:
    if type(value) is not list or len(value) != rules.seats:
        wanted = phrase("a list with one entry for each of the %(seats)s seats", seats=rules.seats)
        raise wrong_value(key, wanted, value)
    return value


def one_of(key: str, value: Any, choices: Collection[str]) -> str:
    if type(value) is not str or value not in choices:
        raise wrong_value(key, phrase("one of %(choices)s", choices=list(choices)), value)
    return value


def _marks(key: Key, value: Any) -> list[str]:
    if type(value) is not list or len(value) > len(key.choices):
        raise wrong_value(key.name, phrase("a list of %(choices)s", choices=[*key.choices]), value)
    marks = sorted({one_of(key.name, mark, key.choices) for mark in value})
    for group in key.exclusive:
        if len(clashing := [key.choices[mark] for mark in group if mark in marks]) > 1:
            cause = phrase("Only one of these can hold: %(marks)s.", marks=clashing)
            raise Refused("bad_value", cause)
    return marks


def _counts(rules: Rules, key: str, value: Any) -> list[int]:
    return [_number(rules, key, count, 0) for count in _one_for_each_seat(rules, key, value)]


def _winning_hand(rules: Rules, key: str, value: Any) -> Event:
    if type(value) is not dict:
        raise wrong_value(key, phrase("a JSON object"), value)
    winning_hand = rules.game.winning_hand
    return read_keys(rules, winning_hand.keys if winning_hand else (), value, key)


def _carry(rules: Rules, key: str, value: Any) -> dict[str, Any]:
    if type(value) is not dict:
        raise wrong_value(key, phrase("a JSON object"), value)
    return {
        known.name: _READERS[known.shape](rules, known.name, value[known.name])
        for known in rules.game.carries
        # Nothing carried is the same as a key left out.
        if value.get(known.name) not in (None, 0, [])
    }


_READERS: dict[Shape, Callable[[Rules, str, Any], Any]] = {
    "seat": _seat,
    "card": lambda rules, key, value: read_card(rules.game, key, value),
    "cards": lambda rules, key, value: read_cards(rules.game, key, value),
    "seats": _seats,
    "covered_card": _covered_card,
    "covered_cards": lambda rules, key, value: read_cards(rules.game, key, value, covered=True),
    "groups": _groups,
    "hands": _hands,
    "number": _number,
    "deltas": _deltas,
    "foul": lambda rules, key, value: one_of(key, value, rules.game.fouls),
    "counts": _counts,
    "winning_hand": _winning_hand,
    "carry": _carry,
}

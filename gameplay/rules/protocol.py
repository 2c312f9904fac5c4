"""What a game offers to the rest of Paiju. Nothing outside a game's package knows more."""

from collections.abc import Container, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol

from frame.phrases import Phrase
from gameplay.rules.chance import Chance
from gameplay.rules.options import Option, Options
from gameplay.rules.verdicts import FoulRule, Group, Payment, Score, Verdict

Event = dict[str, Any]
Shape = Literal["seat", "card", "cards", "groups", "hands", "number", "deltas", "foul", "carry"]


class Key(NamedTuple):
    """One key of an event."""

    name: str
    shape: Shape
    label: Phrase
    required: bool = True


class EventType(NamedTuple):
    label: Phrase
    # Said with the event's own keys as its values.
    told: Phrase
    keys: tuple[Key, ...]


class Succession(NamedTuple):
    """What the next deal inherits. With `dealer` None, anyone may deal."""

    dealer: int | None
    carry: dict[str, Any]


class Wait(NamedTuple):
    card: str
    # The score for each way in which the card may arrive and win.
    scores: Mapping[str, Score]
    told: Phrase

    def as_json(self) -> dict[str, Any]:
        scores = {source: score.as_json() for source, score in self.scores.items()}
        return {"card": self.card, "scores": scores}


class SeatView(NamedTuple):
    role: Phrase | None
    held: int
    # None where the viewer may not see them, or nobody knows them.
    concealed: str | None
    laid: Sequence[Group]
    dead: str
    passed: str
    waiting: Sequence[Wait]


class TableView(NamedTuple):
    seats: Sequence[SeatView]
    middle: Sequence[Group]
    status: Sequence[Phrase]


class Answer(NamedTuple):
    """What `paiju score` says of one claim."""

    score: Score | None
    reason: Phrase | None = None
    waiting: Sequence[Wait] | None = None


class CardSize(NamedTuple):
    width: int
    height: int
    # How much of its top tells a card, where there is no room for all of it.
    head: int


class Hand(Protocol):
    """One deal, as far as it has been played."""

    @property
    def over(self) -> bool: ...

    def apply(self, event: Event, line: int) -> None:
        """Play one event, or raise `Refused` and stay as it was."""

    def verdict(self) -> Verdict: ...

    def succession(self) -> Succession: ...

    def due(self) -> tuple[str, int | None] | None:
        """The type and seat of the event that comes next unless somebody claims."""

    def legal_moves(self) -> list[Event]:
        """Every move that, as far as the cards are known, is possible and no foul."""

    def view(self, open_seats: Container[int]) -> TableView:
        """The table, with the concealed cards of `open_seats` alone."""

    def opening(self) -> Event:
        """The first event, with all that later reveals have taught about it."""


class Game(Protocol):
    id: str
    name: Phrase
    # Raised whenever the same events could be judged differently.
    revision: int
    seats: tuple[int, ...]
    options: Sequence[Option]
    events: Mapping[str, EventType]
    fouls: Mapping[str, FoulRule]
    # The keys that a `carry` may have.
    carries: Sequence[str]
    # One card of each kind, in the order in which players sort them.
    kinds: Sequence[str]
    card_size: CardSize
    # A few cards that stand for the game on a page.
    emblem: str

    def spell(self, typed: str) -> str:
        """Cards as a record writes them."""

    def split(self, cards: str) -> Sequence[str]: ...

    def picture(self, card: str | None) -> str:
        """SVG elements that draw a card's face, or its back, within `card_size`."""

    def deal(self, options: Options, seats: int, event: Event) -> Hand: ...

    def check_deltas(self, options: Options, deltas: Sequence[int]) -> None: ...

    def penalty(self, options: Options, seats: int, offender: int) -> tuple[Payment, ...]:
        """What a foul costs in a hand whose deal was not recorded."""

    def score(self, options: Options, claim: Mapping[str, Any]) -> Answer: ...

    def shuffle(self, seats: int, dealer: int, chance: Chance) -> Event: ...

    def bot_move(self, hand: Hand, chance: Chance) -> Event: ...


class Rules(NamedTuple):
    """A game as one table plays it."""

    game: Game
    options: Options
    seats: int

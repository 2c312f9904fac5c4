"""What a game offers to the rest of Paiju. Nothing outside a game's package knows more."""

from collections.abc import Callable, Collection, Container, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol

from frame.phrases import Phrase, Translate, phrase
from frame.refusals import Refused
from gameplay.rules.chance import Chance
from gameplay.rules.options import Option, Options
from gameplay.rules.turn_order import TurnOrder
from gameplay.rules.verdicts import OUTCOMES, FoulRule, Group, Payment, Score, Verdict

if TYPE_CHECKING:
    from gameplay.rules.course import Course

Event = dict[str, Any]
# What a seat does when it is asked. None is passing, which no record shows.
Choice = Event | None
# The `covered` shapes are cards that a scorer may not have seen.
Shape = Literal[
    "seat", "seats", "card", "cards", "covered_card", "covered_cards", "groups", "hands",
    "number", "deltas", "foul", "carry", "choice", "counts", "winning_hand", "marks",
]  # fmt: skip

CARD_SHAPES = ("card", "cards", "covered_card", "covered_cards", "groups")
UNSEEN = "?"


class Key(NamedTuple):
    """One key of an event."""

    name: str
    shape: Shape
    label: Phrase
    required: bool = True
    # How to fill it in on a form.
    hint: Phrase | None = None
    # Said after the event where this optional key is given, with `value`.
    aside: Phrase | None = None
    # The cards in each of its `groups`.
    group_size: int = 1
    # What a `choice` may be, the usual one first; which `marks` there are, of which any may hold;
    # or the buttons that a form has for a `number`.
    choices: Mapping[str, Phrase] = {}
    # Groups of `marks`, of each of which only one can hold.
    exclusive: Sequence[Sequence[str]] = ()
    # For a `seat` to which "nobody" is an answer: what that answer is called.
    nobody: Phrase | None = None
    # A form asks it only once that other key is filled in, or has one of the values that follow.
    asked_after: tuple[str, ...] = ()


class EventType(NamedTuple):
    label: Phrase
    # Said with the event's own keys as its values.
    told: Phrase
    keys: tuple[Key, ...]
    # True for a move whose `card` is always the one on offer.
    claims: bool = False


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
    # How many cards it has put down unseen that no reveal has named yet.
    unnamed: int = 0
    # True for a seat that takes no part in this hand.
    sits_out: bool = False


class TableView(NamedTuple):
    seats: Sequence[SeatView]
    middle: Sequence[Group]
    status: Sequence[Phrase]
    # Where the middle's tiles lie end to end: each, and whether it was laid foot first.
    chain: Sequence[tuple[str, bool]] = ()
    # The cards left to draw.
    stock: int = 0


class Answer(NamedTuple):
    """What `paiju score` says of one claim."""

    score: Score | None
    reason: Phrase | None = None
    waiting: Sequence[Wait] | None = None
    # False in a game whose hands are ranked, and neither win nor fail by themselves.
    can_win: bool = True


class Advice(NamedTuple):
    """One choice, as a bot sees it. The figures are None from a bot that does not estimate."""

    move: Choice
    # What the seat may expect from the hand, and its chance of winning it.
    points: float | None = None
    win: float | None = None
    # It may be as good as the best choice if its points are within this much of that one's.
    error: float = 0
    reason: Phrase | None = None
    # One of its coach's `mistakes`, where it is clearly worse than the best choice.
    mistake: str | None = None

    def as_json(self, translate: Translate) -> dict[str, Any]:
        told = {"reason": self.reason.say(translate)} if self.reason else {}
        return {"move": self.move, "points": self.points, "win": self.win, **told}


class Coach(NamedTuple):
    """A game's own bots, when they are asked why."""

    # As `Game.estimate`, with each choice's `reason` and `mistake`.
    explain: Callable[["Observation", bool], Sequence[Advice]]
    mistakes: Mapping[str, Phrase]


class Calculator(NamedTuple):
    """How a person puts a claim together."""

    boxes: Sequence[Key]
    switches: Sequence[Option]
    # The claim, from the boxes and switches of the page.
    from_form: Callable[[Mapping[str, Any]], dict[str, Any]]
    # The claim, from the arguments of `paiju score`, whose `melds` are still text.
    from_arguments: Callable[[Mapping[str, Any]], dict[str, Any]]


class WinningHand(NamedTuple):
    """How a hand is scored from what lies on the table at its end, with no moves recorded."""

    keys: Sequence[Key]
    # From the values of `keys`, and the hand's `carry`.
    judge: Callable[["Rules", Mapping[str, Any], Mapping[str, Any]], Verdict]
    # Those of `keys` that a table's options need, as its form asks them. By default, all.
    asks: Callable[["Rules"], Sequence[Key]] | None = None
    # Refuses a new entry that leaves out what the points depend on. Stored ones are only judged.
    check: Callable[["Rules", Mapping[str, Any]], None] | None = None
    # The values that a hand's moves so far have settled, besides its dealer.
    known: Callable[[Sequence[Event]], Event] | None = None
    # The keys of a summary: a few taps and no cards. `dealer` and `winner` are among them.
    summary: Callable[["Rules"], Sequence[Key]] | None = None


class CardSize(NamedTuple):
    width: int
    height: int
    # How much of its top tells a card, where there is no room for all of it.
    head: int
    # True for a face of pips, which needs more room than one character.
    detailed: bool = False
    # The strip with its name at the foot, which is left off where tiles lie end to end.
    foot: int = 0
    # True where a group's cards overlap from top to bottom, and not side by side.
    in_columns: bool = False


class Dealing(NamedTuple):
    """How a deal follows from one shuffle."""

    # Every card, in its order before the shuffle.
    pack: Sequence[str]
    # For each seat, the places in the shuffled pack that it is dealt.
    places: Sequence[range]

    @classmethod
    def in_turn(
        cls, pack: Sequence[str], sizes: Sequence[int], start: int = 0, first: int = 0
    ) -> "Dealing":
        """From the place `start`, each seat takes its cards together, the seat `first` first."""
        places = {}
        for seat in (*range(first, len(sizes)), *range(first)):
            places[seat] = range(start, start := start + sizes[seat])
        return cls(pack, [places[seat] for seat in sorted(places)])

    def hands(self, shuffled: Sequence[str]) -> list[list[str]]:
        return [[shuffled[place] for place in own] for own in self.places]


class Hand(Protocol):
    """One deal, as far as it has been played."""

    @property
    def over(self) -> bool: ...

    def apply(self, event: Event, line: int) -> None:
        """Play one event, or raise `Refused` and stay as it was."""

    def verdict(self) -> Verdict: ...

    def succession(self) -> Succession: ...

    def next_deal(self, verdict: Verdict) -> Succession:
        """What would follow this deal, if it were played out to that verdict."""

    def due(self) -> tuple[str, int | None] | None:
        """The type and seat of the event that comes next unless somebody claims."""

    def legal_moves(self) -> list[Event]:
        """Every move that, as far as the cards are known, is possible and no foul.

        A move that an unseen hand could make in very many ways may be left out. `due` tells of it.
        """

    def view(self, open_seats: Container[int]) -> TableView:
        """The table, with the concealed cards of `open_seats` alone."""

    def opening(self) -> Event:
        """The first event, with all that later reveals have taught about it."""

    def hindsight(self, events: Sequence[Event]) -> list[Event]:
        """The hand's own events again, with every card that has been named since."""


class DealtHand(Hand, Protocol):
    """A hand that began with a deal, and so has players with decisions to make."""

    def to_act(self) -> Sequence[int]:
        """The seats that must answer now: several during a claim, none when chance moves.

        It rests on every seat's cards, so no player may be told it.
        """

    def choices(self, seat: int) -> Sequence[Choice]:
        """What the seat may do if no other has a higher claim. It rests on what the seat knows."""

    def resolve(self, answers: Mapping[int, Choice], chance: Chance) -> Event:
        """The event that follows those answers, by the game's priority of claims."""


class PlayedOut(NamedTuple):
    """How a hand ended for the seat that was looking ahead."""

    points: float
    win: float


# Makes that choice, and plays the rest of the hand by rules of thumb.
PlayOut = Callable[[Choice], PlayedOut]


class Lookahead(Protocol):
    """Quick play-outs from one decision of one seat."""

    # How many the `strong` bot can afford.
    play_outs: int

    def favourite(self) -> Choice:
        """What the rules of thumb choose now. Another choice has to prove better."""

    def guess(self, chance: Chance) -> PlayOut:
        """One guess at all that the seat can't see, in which to try each choice."""


class Game(Protocol):
    """A game inherits from this, and so takes the defaults that it doesn't replace."""

    id: str
    name: Phrase
    # Raised whenever the same events could be judged differently.
    revision: int
    seats: tuple[int, ...]
    options: Sequence[Option]
    events: Mapping[str, EventType]
    fouls: Mapping[str, FoulRule]
    # The keys that a `carry` may have.
    carries: Sequence[Key] = ()
    # False where a `carry` is the players', and outlasts a change of dealer.
    carry_is_dealers: bool = True
    # An estimate for timetables, with the dealing and the counting.
    minutes_a_hand: int = 6
    # One card of each kind, in the order in which players sort them.
    kinds: Sequence[str]
    card_size: CardSize
    # A few cards that stand for the game on a page.
    emblem: str
    outcomes: Mapping[str, Phrase] = OUTCOMES
    # The name of each id that a score may list under `patterns`.
    patterns: Mapping[str, Phrase] = {}
    # The types of move that no player decides, such as a draw from the stock.
    chance_moves: Container[str] = ()
    # The types of move that the other seats see nothing of until the hand is over.
    secret_moves: Container[str] = ()
    # The types of move for which a player picks cards from the hand. A game that names none
    # is not played online.
    moves_from_hand: Collection[str] = ()
    # The types of move that a seat must make. Where it owes several, their order is no matter.
    compulsory_moves: Container[str] = ()
    # What each `Group.figure` counts, in a game whose groups have one.
    figure_unit: Phrase | None = None
    calculator: Calculator | None = None
    coach: Coach | None = None
    course: "Course | None" = None
    # None where the end of a hand is all of it.
    winning_hand: WinningHand | None = None

    def spell(self, typed: str) -> str:
        """Cards as a record writes them."""

    def split(self, cards: str) -> Sequence[str]: ...

    def picture(self, card: str | None) -> str:
        """SVG elements that draw a card's face, or its back, within `card_size`."""

    def corner_index(self, card: str) -> str:
        """SVG elements to lay over a face, for a player who can't read Chinese."""
        return ""

    def card_name(self, card: str) -> Phrase | None:
        """None for a card that is read as it is written."""
        return None

    def arrange(self, cards: str) -> Sequence[Group]:
        """Concealed cards, in the groups in which a player would hold them."""
        return [Group(phrase("Concealed cards"), cards)]

    def group_figures(self) -> Mapping[str, int]:
        """The figure of each group that a player may put together in the hand, if it has one."""
        return {}

    def laid_by(self, move: Event) -> Sequence[Group]:
        """The groups that a claim would lay, where its own cards don't show them."""
        return ()

    def deal(self, options: Options, seats: int, event: Event) -> DealtHand: ...

    def turn_order(self, options: Options, seats: int) -> TurnOrder: ...

    def hand_sum(self, options: Options) -> int:
        """What one hand's points add up to."""
        return 0

    def penalty(self, options: Options, seats: int, offender: int) -> tuple[Payment, ...]:
        """What a foul costs in a hand whose deal was not recorded."""

    def after_result(self, options: Options, result: Event, offender: int | None) -> Succession:
        """What follows a hand that is known only by its points."""
        return Succession(None, {})

    def score(self, options: Options, claim: Mapping[str, Any]) -> Answer:
        cause = phrase(
            "%(game)s has no hand to score by itself. Replay a record instead.", game=self.name
        )
        raise Refused("no_claims", cause)

    def dealing(self, options: Options, seats: int, dealer: int) -> Dealing:
        """From a game that is played online. Its `shuffle` shuffles that pack, once."""
        return Dealing((), ())

    def shuffle(self, options: Options, seats: int, dealer: int, chance: Chance) -> Event: ...

    def simple_choice(self, seen: "Observation", chance: Chance) -> Choice:
        """What the `simple` bot does, where it has more than one choice."""

    def guess(self, seen: "Observation", chance: Chance) -> list[Event]:
        """The seat's record, with a guess at every unseen card. `resample` checks it."""

    def lookahead(self, seen: "Observation") -> Lookahead | None:
        """From a game whose `steady` and `strong` search, for a seat that has a choice."""
        return None

    def estimate(self, seen: "Observation", strong: bool) -> Sequence[Advice] | None:
        """Every choice, best first, from a game that has a `steady` and a `strong` of its own."""
        return None


class Rules(NamedTuple):
    """A game as one table plays it."""

    game: Game
    options: Options
    seats: int


class Observation(NamedTuple):
    """All that one seat may know. A bot gets this and nothing else."""

    rules: Rules
    seat: int
    # The hand's record as the seat has seen it, and the hand that this record makes.
    events: list[Event]
    hand: DealtHand

    def choices(self) -> Sequence[Choice]:
        return self.hand.choices(self.seat)


Bot = Callable[[Observation, Chance], Choice]

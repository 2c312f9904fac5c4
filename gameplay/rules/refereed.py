"""What most games do alike: a penalty or a result ends the hand, and the offender gives points."""

from abc import ABC, abstractmethod
from collections.abc import Container, Mapping, Sequence

from frame.phrases import Who, phrase
from frame.refusals import Refused
from gameplay.rules.chance import Chance
from gameplay.rules.options import Option, Options
from gameplay.rules.protocol import Choice, Event, Succession, TableView
from gameplay.rules.verdicts import (
    OUTCOMES,
    Foul,
    FoulRule,
    Verdict,
    deltas_of,
    to_each_other_seat,
    with_penalties,
)

FOUL_POINTS = "foul_points"
OTHER_FOUL = FoulRule(phrase("Other foul"), phrase("Any other breach that a referee calls."))
# The usual word for a win, 胡, belongs to the games in which a hand is completed.
OUTCOMES_WITHOUT_HU = {**OUTCOMES, "win": phrase("Won the hand")}


def foul_points(default: int) -> Option:
    return Option(
        FOUL_POINTS,
        phrase("Points for a foul"),
        phrase("A penalised seat gives this to each other seat."),
        default,
        span=(0, 1_000_000),
    )


def hand_over() -> Refused:
    return Refused("hand_over", phrase("The hand is over. Deal the next one first."))


def out_of_turn(seat: int, due: int) -> Refused:
    cause = phrase("It is the turn of %(due)s, not of %(seat)s.", due=Who(due), seat=Who(seat))
    return Refused("out_of_turn", cause)


class RefereedHand(ABC):
    """A game supplies its moves, its verdict on a hand played out, and the next dealer."""

    def __init__(self, options: Options, seats: int, deal: Event) -> None:
        self.options = options
        self.seats = seats
        self.dealer: int = deal["dealer"]
        self.deal = deal
        self.over = False
        self._result: Event | None = None
        self._penalties: list[Foul] = []
        self._verdict: Verdict | None = None

    @abstractmethod
    def move(self, event: Event, line: int) -> None:
        """Check everything, then play it. The last move of a hand sets `over`."""

    @abstractmethod
    def reveal(self, event: Event) -> None: ...

    @abstractmethod
    def judge(self) -> Verdict: ...

    @abstractmethod
    def next_deal(self, verdict: Verdict) -> Succession: ...

    @abstractmethod
    def due(self) -> tuple[str, int | None] | None: ...

    @abstractmethod
    def legal_moves(self) -> list[Event]: ...

    @abstractmethod
    def view(self, open_seats: Container[int]) -> TableView: ...

    @abstractmethod
    def to_act(self) -> Sequence[int]: ...

    def choices(self, seat: int) -> Sequence[Choice]:
        """In these games nobody claims, and so nobody passes."""
        moves = self.legal_moves() if seat in self.to_act() else ()
        return [move for move in moves if move["seat"] == seat]

    def resolve(self, answers: Mapping[int, Choice], chance: Chance) -> Event:
        return next(answer for seat in self.from_dealer() if (answer := answers.get(seat)))

    def find_fouls(self) -> list[Foul]:
        return []

    def apply(self, event: Event, line: int) -> None:
        kind = event["type"]
        if kind == "reveal":
            self.reveal(event)
        elif kind == "penalty":
            self._penalties.append(Foul(line, event["seat"], event["foul"]))
            self.over = True
        elif self.over:
            raise hand_over()
        elif kind == "result":
            self._result, self.over = event, True
        else:
            self.move(event, line)
        self._verdict = None

    def verdict(self) -> Verdict:
        if self._verdict is None:
            self._verdict = self._outcome()
            if fouls := with_penalties(self.find_fouls(), self._penalties):
                self._verdict = self._verdict._replace(fouls=fouls)
        return self._verdict

    def succession(self) -> Succession:
        if self._penalties:
            return Succession(self.dealer, self.deal.get("carry", {}))
        if self._result:
            return Succession(None, {})
        return self.next_deal(self.verdict())

    def opening(self) -> Event:
        return self.deal

    def hindsight(self, events: Sequence[Event]) -> list[Event]:
        return [self.opening(), *events[1:]]

    def from_dealer(self) -> list[int]:
        return [*range(self.dealer, self.seats), *range(self.dealer)]

    def _outcome(self) -> Verdict:
        if self._penalties:
            offender = self._penalties[-1].seat
            payments = to_each_other_seat(offender, self.seats, self.options[FOUL_POINTS])
            return Verdict("foul", deltas_of(payments, self.seats), payments=payments)
        if self._result:
            return Verdict("entered", tuple(self._result["deltas"]), self._result.get("winner"))
        return self.judge() if self.over else Verdict("unfinished", (0,) * self.seats)

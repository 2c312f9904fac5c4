"""How a hand came out, in terms that every game shares."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple, Protocol

from frame.phrases import Phrase, Who, phrase
from frame.refusals import Refused

Outcome = Literal["win", "exhausted", "foul", "settled", "entered", "pending", "unfinished"]

OUTCOMES: dict[str, Phrase] = {
    "win": phrase("Won"),
    "exhausted": phrase("Stock ran out"),
    "foul": phrase("Ended by a foul"),
    "settled": phrase("Settled"),
    "entered": phrase("Points only"),
    "pending": phrase("Waiting for a reveal"),
    "unfinished": phrase("Unfinished"),
}


class Foul(NamedTuple):
    line: int
    seat: int
    code: str


class FoulRule(NamedTuple):
    name: Phrase
    rule: Phrase
    # False for a foul that ends the hand by itself.
    needs_referee: bool = True


class Payment(NamedTuple):
    giver: int
    taker: int
    points: int

    def told(self) -> Phrase:
        return phrase(
            "%(giver)s −%(points)s, %(taker)s +%(points)s",
            giver=Who(self.giver),
            taker=Who(self.taker),
            points=self.points,
        )


class Group(NamedTuple):
    """Cards that lie together, and what they count for."""

    name: Phrase
    cards: str
    worth: Phrase | None = None
    # The number in `worth`, for where there is room for no more.
    figure: int | None = None


class Explanation(NamedTuple):
    groups: Sequence[Group]
    patterns: Sequence[tuple[Phrase, int]]
    steps: Sequence[Phrase]


class Score(Protocol):
    def as_json(self) -> dict[str, Any]: ...

    def explain(self) -> Explanation: ...


class Arrival(NamedTuple):
    """How the winning card came, in a game that is won on one card."""

    self_drawn: bool
    discarder: int | None


class Verdict(NamedTuple):
    outcome: Outcome
    deltas: tuple[int, ...]
    winner: int | None = None
    fouls: tuple[Foul, ...] = ()
    payments: tuple[Payment, ...] = ()
    score: Score | None = None
    remark: Phrase | None = None
    arrival: Arrival | None = None

    def stored_score(self) -> dict[str, Any] | None:
        """With all that a player's figures need, so that they replay no hand."""
        if self.score is None:
            return None
        return self.score.as_json() | (self.arrival._asdict() if self.arrival else {})

    def as_json(self) -> dict[str, Any]:
        return {
            "outcome": self.outcome,
            "winner": self.winner,
            **(self.score.as_json() if self.score else {}),
            "deltas": list(self.deltas),
            "fouls": [foul._asdict() for foul in self.fouls],
            "payments": [
                {"giver": giver, "taker": taker, "points": points}
                for giver, taker, points in self.payments
            ],
        }


def has_won(seat: int, outcome: str, winner: int | None, deltas: Sequence[int]) -> bool:
    """Where every seat settles with the dealer, to win is to gain."""
    return deltas[seat] > 0 if outcome == "settled" else winner == seat


def deltas_of(payments: Iterable[Payment], seats: int) -> tuple[int, ...]:
    deltas = [0] * seats
    for giver, taker, points in payments:
        deltas[giver] -= points
        deltas[taker] += points
    return tuple(deltas)


def check_sum(deltas: Sequence[int], due: int) -> None:
    if sum(deltas) != due:
        cause = phrase(
            "The points must add up to %(due)s, but add up to %(sum)s.", due=due, sum=sum(deltas)
        )
        raise Refused("bad_sum", cause)


def to_each_other_seat(giver: int, seats: int, points: int) -> tuple[Payment, ...]:
    return tuple(Payment(giver, seat, points) for seat in range(seats) if seat != giver)


def with_penalties(found: Iterable[Foul], penalties: Iterable[Foul]) -> tuple[Foul, ...]:
    """A penalty adds a foul only if that seat and code are not listed yet."""
    fouls = set(found)
    for penalty in penalties:
        if not any(foul.seat == penalty.seat and foul.code == penalty.code for foul in fouls):
            fouls.add(penalty)
    return tuple(sorted(fouls))

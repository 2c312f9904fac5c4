"""What a player's hands add up to. Each rate counts only the hands that could inform it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from uuid import UUID

from gameplay.rules.verdicts import has_won

BEST_HANDS = 5


class PlayerHand(NamedTuple):
    """A hand's verdict, and where the player sat."""

    match: UUID
    number: int
    seat: int
    outcome: str
    winner: int | None
    deltas: Sequence[int]
    fouls: Sequence[Mapping[str, Any]]
    score: Mapping[str, Any]
    forfeited: bool = False

    @property
    def points(self) -> int:
        return self.deltas[self.seat]

    @property
    def won(self) -> bool:
        return has_won(self.seat, self.outcome, self.winner, self.deltas)

    @property
    def patterns(self) -> Sequence[str]:
        return self.score.get("patterns", ()) if self.won else ()


@dataclass
class Rate:
    count: int = 0
    out_of: int = 0

    def add(self, happened: bool) -> None:
        self.count += happened
        self.out_of += 1

    @property
    def percent(self) -> int | None:
        return round(100 * self.count / self.out_of) if self.out_of else None


@dataclass
class HandFigures:
    hands: int = 0
    points_only: int = 0
    wins: Rate = field(default_factory=Rate)
    self_drawn: Rate = field(default_factory=Rate)
    given_away: Rate = field(default_factory=Rate)
    # By code. Only those that were penalised.
    fouls: Counter[str] = field(default_factory=Counter)
    patterns: Counter[str] = field(default_factory=Counter)
    best: list[PlayerHand] = field(default_factory=list)


def figures_of(hands: Iterable[PlayerHand]) -> HandFigures:
    figures, gains = HandFigures(), []
    exhausted: Counter[UUID] = Counter()
    without_discarders = set()
    for hand in hands:
        # A forfeit takes the match's points, but the pattern was made, and its hand is listed.
        figures.patterns.update(hand.patterns)
        if hand.forfeited:
            continue
        figures.hands += 1
        figures.points_only += hand.outcome == "entered"
        if _tells_who_won(hand):
            figures.wins.add(hand.won)
        if hand.won and "self_drawn" in hand.score:
            figures.self_drawn.add(hand.score["self_drawn"])
        if "discarder" in hand.score:
            figures.given_away.add(hand.score["discarder"] == hand.seat)
        elif hand.outcome == "win":
            without_discarders.add(hand.match)
        elif hand.outcome == "exhausted":
            exhausted[hand.match] += 1
        figures.fouls.update(
            foul["code"] for foul in hand.fouls if foul["seat"] == hand.seat and foul["penalised"]
        )
        if hand.points > 0 and (hand.won or not _tells_who_won(hand)):
            gains.append(hand)
    # Where a match's wins stay out, its other hands alone would pull the rate towards nothing.
    figures.given_away.out_of += sum(
        count for match, count in exhausted.items() if match not in without_discarders
    )
    figures.best = sorted(gains, key=lambda hand: -hand.points)[:BEST_HANDS]
    return figures


def _tells_who_won(hand: PlayerHand) -> bool:
    return hand.outcome != "entered" or hand.winner is not None or not any(hand.deltas)

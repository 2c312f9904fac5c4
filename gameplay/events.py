"""What can happen to a match."""

from datetime import datetime
from typing import Any
from uuid import UUID

from msgspec import Struct

from ledger.events import Fact, register_facts


class Seat(Struct, frozen=True):
    person: UUID
    rated: bool


class MatchOpened(Fact, frozen=True):
    """All that the match needs, so that it can be replayed without any other stream."""

    type = "match.opened"
    club: UUID
    tournament: UUID | None
    round: int | None
    table: int | None
    played_at: datetime
    game: str
    options: dict[str, Any]
    seats: list[Seat]
    # 0 where only the clock ends the match.
    planned_hands: int


class HandBegun(Fact, frozen=True):
    """`move` is the hand's first record event: a deal with its `carry`, or a lone result."""

    type = "match.hand_begun"
    hand: UUID
    move: dict[str, Any]


class MoveMade(Fact, frozen=True):
    """Any later record event: a draw, a meld, a reveal, a penalty."""

    type = "match.move_made"
    hand: UUID
    move: dict[str, Any]
    reason: UUID | None = None


class FoundFoul(Struct, frozen=True):
    # Counted from 1 within the hand, since a correction shifts a record's lines.
    move: int
    seat: int
    code: str
    penalised: bool


class HandJudged(Fact, frozen=True):
    """The latest counts, whatever a later engine would say."""

    type = "match.hand_judged"
    hand: UUID
    outcome: str
    winner: int | None
    deltas: list[int]
    fouls: list[FoundFoul]
    score: dict[str, Any] | None
    revision: int


class MoveUndone(Fact, frozen=True):
    """Takes back the hand's last move that still stands."""

    type = "match.move_undone"
    hand: UUID
    reason: UUID | None


class HandVoided(Fact, frozen=True):
    type = "match.hand_voided"
    hand: UUID
    reason: UUID | None


class HandReplaced(Fact, frozen=True):
    """The hand keeps its place, and begins again with `move`."""

    type = "match.hand_replaced"
    hand: UUID
    move: dict[str, Any]
    reason: UUID | None


class SeatsChanged(Fact, frozen=True):
    """A substitute or a filler has taken a seat."""

    type = "match.seats_changed"
    seats: list[Seat]


class MatchConfirmed(Fact, frozen=True):
    type = "match.confirmed"


class MatchReopened(Fact, frozen=True):
    type = "match.reopened"
    reason: UUID | None


class MatchCancelled(Fact, frozen=True):
    type = "match.cancelled"


register_facts(
    MatchOpened,
    HandBegun,
    MoveMade,
    HandJudged,
    MoveUndone,
    HandVoided,
    HandReplaced,
    SeatsChanged,
    MatchConfirmed,
    MatchReopened,
    MatchCancelled,
)

"""What can happen to a tournament."""

from typing import Any
from uuid import UUID

from msgspec import Struct

from ledger.events import Fact, register_facts


class Regulations(Struct, frozen=True):
    game: str
    options: dict[str, Any]
    table_size: int
    hands: int
    # By place, best first.
    match_points: list[int]


class TournamentCreated(Fact, frozen=True):
    type = "tournament.created"
    club: UUID
    regulations: Regulations
    public: bool


class TournamentAmended(Fact, frozen=True):
    type = "tournament.amended"
    regulations: Regulations
    public: bool


class PlayerEntered(Fact, frozen=True):
    """Entering again after a withdrawal keeps the entry and its number."""

    type = "tournament.player_entered"
    entry: UUID
    person: UUID
    number: int


class PlayerWithdrawn(Fact, frozen=True):
    type = "tournament.player_withdrawn"
    entry: UUID


class DrawnTable(Struct, frozen=True):
    match: UUID
    entries: list[UUID]


class RoundDrawn(Fact, frozen=True):
    """The request and its result. The earlier rounds that it avoids are in the same stream."""

    type = "tournament.round_drawn"
    number: int
    method: str
    revision: int
    seed: str
    entries: list[UUID]
    table_size: int
    allowed_sizes: list[int]
    # The head of each match whose result the draw used. A draw by lots uses none.
    rests_on: dict[UUID, str]
    tables: list[DrawnTable]
    byes: list[UUID]
    repeats: int


class RoundCancelled(Fact, frozen=True):
    type = "tournament.round_cancelled"
    number: int


class TournamentFinished(Fact, frozen=True):
    """Its hash is the tournament's fingerprint."""

    type = "tournament.finished"
    heads: dict[UUID, str]


class TournamentReopened(Fact, frozen=True):
    type = "tournament.reopened"
    reason: UUID | None


register_facts(
    TournamentCreated,
    TournamentAmended,
    PlayerEntered,
    PlayerWithdrawn,
    RoundDrawn,
    RoundCancelled,
    TournamentFinished,
    TournamentReopened,
)

"""What a running table keeps outside the record: its secret, its clock and unsettled answers.

Times are seconds since 1970.
"""

from typing import Any, Literal
from uuid import UUID

from msgspec import Struct

from gameplay.rules.protocol import Choice

Phase = Literal["waiting", "playing", "over"]


class SeatState(Struct, omit_defaults=True):
    # Its player has come to the table. A seat that had not is dealt for, but shown no cards:
    # whoever handed out the links could otherwise open an unused one in the middle of a hand.
    arrived: bool = False
    dealt_in: bool = False
    ready: bool = False
    contribution: str = ""
    # 托管. The others learn of it with the bot's first move, since a timeout would betray a claim.
    away: bool = False
    seen_away: bool = False
    # What it may do now. Once it has answered, or its answer can't matter, there is one.
    choices: list[Choice] = []
    answered: bool = False
    by_bot: bool = False
    greeting: str = ""
    greeted: float = 0

    @property
    def is_asked(self) -> bool:
        return len(self.choices) > 1


class ShownDeal(Struct):
    """A deal whose secret is public."""

    hand: UUID
    secret: str
    contributions: list[str]


class TableState(Struct, omit_defaults=True):
    seats: list[SeatState]
    # Of the hand in play or the next one. Empty once the match is over.
    secret: str = ""
    # They are fixed with the commitment, so each seat knows beforehand which places it gets.
    dealer: int = 0
    carry: dict[str, Any] = {}
    # The hand in play, and how many events it has.
    hand: UUID | None = None
    moves: int = 0
    # The table rests until the first, and waits for nobody beyond the second.
    not_before: float = 0
    deadline: float = 0
    paused_at: float | None = None
    # A restore paused it, and the first player who is ready lets it go on.
    players_resume: bool = False
    last: ShownDeal | None = None
    # The first deal, moved on by each pause or break in service, and the seats whose players missed
    # it and have yet to come.
    began: float | None = None
    absent: list[int] = []

    @property
    def is_over(self) -> bool:
        return not self.secret

    @property
    def is_running(self) -> bool:
        return not self.is_over and self.paused_at is None

    @property
    def is_paused(self) -> bool:
        return not self.is_over and not self.is_running

    @property
    def phase(self) -> Phase:
        return "over" if self.is_over else "playing" if self.hand else "waiting"

    @property
    def decision(self) -> str:
        """Names the moment that an answer is for."""
        return f"{self.hand.hex[:8]}.{self.moves}" if self.hand else ""

"""What can happen to a match."""

from datetime import datetime
from typing import Any
from uuid import UUID

from msgspec import Struct

from ledger.events import Fact

# The outcomes that are not a result yet.
OPEN_OUTCOMES = ("unfinished", "pending")


class Seat(Struct, frozen=True):
    person: UUID
    rated: bool


class Online(Struct, frozen=True):
    """How a match that the server deals is played."""

    # For each decision.
    seconds: int
    # Each seat's level of bot, or "" for a person.
    bots: list[str]
    # How many seconds the first deal waits for players who are not ready.
    wait: int


class MatchOpened(Fact, frozen=True, omit_defaults=True):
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
    # How much a club table means to record, if it has said. A tournament says so for its own.
    depth: str = ""
    online: Online | None = None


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


class SeatsMended(SeatsChanged, frozen=True):
    """These are the players who sat here all along."""

    type = "match.seats_mended"
    reason: UUID | None


class TotalsEntered(Fact, frozen=True):
    """The match's one hand holds a paper sheet's totals, so no more hands are due."""

    type = "match.totals_entered"


class VerdictAdopted(Fact, frozen=True):
    """The verdict that follows is a later engine's, on the same moves."""

    type = "match.verdict_adopted"
    hand: UUID
    reason: UUID | None


class FoulDismissed(Fact, frozen=True):
    """It holds for as long as every verdict on the hand lists this very foul."""

    type = "match.foul_dismissed"
    hand: UUID
    move: int
    seat: int
    code: str
    reason: UUID | None


class DismissalWithdrawn(Fact, frozen=True):
    type = "match.dismissal_withdrawn"
    hand: UUID
    move: int
    seat: int
    code: str
    reason: UUID | None


class RefereeCalled(Fact, frozen=True):
    """After `move` of `hand`, or before the first deal."""

    type = "match.referee_called"
    hand: UUID | None
    move: int


class CallAnswered(Fact, frozen=True):
    type = "match.call_answered"
    reason: UUID | None


class AppealFiled(Fact, frozen=True):
    """An appeal is known by the number of this event."""

    type = "match.appeal_filed"
    hand: UUID
    seat: int
    text: UUID


class AppealRuled(Fact, frozen=True):
    type = "match.appeal_ruled"
    appeal: int
    upheld: bool
    reason: UUID | None
    # The appeal stays open until its hand is corrected.
    awaits_correction: bool = False


class SheetSigned(Fact, frozen=True):
    """It holds for as long as this player has this seat, and the totals are these."""

    type = "match.sheet_signed"
    seat: int
    person: UUID
    totals: list[int]


class DealCommitted(Fact, frozen=True):
    """The server has drawn the next deal's secret. `commitment` is its hash."""

    type = "match.deal_committed"
    commitment: str


class DealSeeded(Fact, frozen=True):
    """What each seat added to the secret, for the hand that has just been dealt."""

    type = "match.deal_seeded"
    hand: UUID
    contributions: list[str]


class SecretRevealed(Fact, frozen=True):
    """Of the last commitment: its hand has ended or is void, or will never be dealt."""

    type = "match.secret_revealed"
    secret: str


class TablePaused(Fact, frozen=True):
    type = "match.table_paused"


class TableResumed(Fact, frozen=True):
    type = "match.table_resumed"


class TableRestored(Fact, frozen=True):
    """The match has come from a backup, so its last secret may have been published since."""

    type = "match.table_restored"


class SeatLinkReplaced(Fact, frozen=True):
    """The seat's devices have lost it, and its player has been given a new link."""

    type = "match.seat_link_replaced"
    seat: int
    reason: UUID | None


class MatchConfirmed(Fact, frozen=True):
    type = "match.confirmed"


class MatchReopened(Fact, frozen=True):
    type = "match.reopened"
    reason: UUID | None


class MatchCancelled(Fact, frozen=True):
    type = "match.cancelled"

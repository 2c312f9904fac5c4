"""What can happen to a tournament. Within its stream, an entry is known by its number."""

from datetime import date, datetime, timedelta
from uuid import UUID

from msgspec import Struct

from ledger.events import Fact
from tournaments.domain.regulations import Regulations
from tournaments.draws.brackets import Bracket
from tournaments.draws.request import Request


class TournamentCreated(Fact, frozen=True):
    type = "tournament.created"
    club: UUID
    regulations: Regulations
    public: bool


class TournamentAmended(Fact, frozen=True):
    type = "tournament.amended"
    regulations: Regulations
    public: bool


class SignedUp(Fact, frozen=True):
    type = "tournament.signed_up"
    person: UUID
    unit: UUID | None
    contact: UUID | None


class SignUpDeclined(Fact, frozen=True):
    type = "tournament.sign_up_declined"
    person: UUID


class SignUpRestored(Fact, frozen=True):
    """It waits again, at the place in the queue that it had."""

    type = "tournament.sign_up_restored"
    person: UUID


class SignUpMatched(Fact, frozen=True):
    """It is approved as somebody whom the club knew already, and who has this entry."""

    type = "tournament.sign_up_matched"
    person: UUID
    entry: int


class PlayerEntered(Fact, frozen=True):
    type = "tournament.player_entered"
    entry: int
    person: UUID
    unit: UUID | None
    filler: bool
    # The stage under way, counted from 0.
    stage: int


class EntryChanged(Fact, frozen=True):
    type = "tournament.entry_changed"
    entry: int
    unit: UUID | None
    fixed_table: int | None


class EntryRemoved(Fact, frozen=True):
    """It was never in a published round. If it was in the draft, that goes too."""

    type = "tournament.entry_removed"
    entry: int
    with_draft: bool = False


class CheckedIn(Fact, frozen=True):
    type = "tournament.checked_in"
    entries: list[int]
    present: bool


class PlayerWithdrawn(Fact, frozen=True):
    type = "tournament.player_withdrawn"
    entry: int
    # The rounds, still being played, whose bye they give up.
    byes: list[int] = []


class PlayerReturned(Fact, frozen=True):
    type = "tournament.player_returned"
    entry: int
    # The rounds whose bye they get back.
    byes: list[int] = []


class Substituted(Fact, frozen=True):
    """`person` plays for the entry in those rounds. The latest that covers a round counts."""

    type = "tournament.substituted"
    entry: int
    person: UUID
    first_round: int
    last_round: int | None


class DrawnTable(Struct, frozen=True):
    number: int
    entries: list[int]
    # Its group, or its place in its round of the bracket, from 1.
    slot: int = 1


class Seating(Struct, frozen=True):
    tables: list[DrawnTable]
    byes: list[int]


class SlotRequest(Struct, frozen=True):
    """A request to the draw: the whole field's, a group's, or one knockout table's."""

    slot: int
    request: Request


class StageLayout(Struct, frozen=True):
    """A stage's groups; or a knockout's seeds, as one group, and its bracket."""

    groups: list[list[int]] = []
    bracket: Bracket = []
    # How many of the bracket's rounds are played before the next stage takes over.
    rounds: int = 0


class RoundsDrawn(Fact, frozen=True):
    """A draft, from round `number` on. It replaces any draft before it."""

    type = "tournament.rounds_drawn"
    number: int
    stage: int
    seed: str
    revision: int
    lots: list[SlotRequest]
    layout: StageLayout
    # The head of each match whose result the draw used.
    rests_on: dict[UUID, str]
    rounds: list[Seating]
    # By entry, in the first release's seeded draws. Only the club may see them.
    ratings: dict[int, int] = {}
    # Those whom the organizer seeded by hand, best first. They come before all others.
    seeds: list[int] = []
    # Of the tournament's rules, which decided `lots` and `layout`. See `revisions`.
    rules_revision: int = 1
    # If the draw was seeded by the club's ratings: its players, best first.
    by_rating: list[int] = []

    @property
    def rating_order(self) -> list[int]:
        return self.by_rating or best_first(self.ratings)


def best_first(ratings: dict[int, int]) -> list[int]:
    return sorted(ratings, key=lambda entry: (-ratings[entry], entry))


class DraftChanged(Fact, frozen=True):
    """A round of the draft, by default the next, as the organizer arranged it by hand."""

    type = "tournament.draft_changed"
    seating: Seating
    number: int | None = None


class RoundPublished(Fact, frozen=True):
    """The draft's next round, with a match for each table."""

    type = "tournament.round_published"
    number: int
    matches: list[UUID]
    # In a knockout, who had earned a place in it.
    due: list[int]


class RoundCancelled(Fact, frozen=True):
    """It goes back to being a draft."""

    type = "tournament.round_cancelled"
    number: int


class TableAdded(Fact, frozen=True):
    """In a published round, for a late player and those who had a bye."""

    type = "tournament.table_added"
    round: int
    table: DrawnTable
    match: UUID


class TableReseated(Fact, frozen=True):
    """After a player left or came. With no match, it is given up and its players have a bye."""

    type = "tournament.table_reseated"
    round: int
    table: int
    entries: list[int]
    match: UUID | None


class SeatVacated(Fact, frozen=True):
    """What a withdrawal did with the player's seat at `table`, so that a return can undo it."""

    type = "tournament.seat_vacated"
    entry: int
    round: int
    table: DrawnTable
    # "filler", "short_table" or "redraw".
    choice: str
    # The filler who was entered for this seat, if none was idle.
    new_filler: int | None = None


class CutMade(Fact, frozen=True):
    """It begins `stage`. `due` is who the standings gave, with all who tie for the last place."""

    type = "tournament.cut_made"
    stage: int
    eligible: list[int]
    due: list[int]
    qualifiers: list[int]
    rests_on: dict[UUID, str]
    reason: UUID | None
    rules_revision: int = 1


class CutCancelled(Fact, frozen=True):
    type = "tournament.cut_cancelled"
    stage: int


class CutUpheld(Fact, frozen=True):
    """A correction changed who was due a place in a stage, or in a knockout `round`. It stands."""

    type = "tournament.cut_upheld"
    stage: int
    round: int | None
    due: list[int]
    reason: UUID | None


class Penalised(Fact, frozen=True):
    """Only a withdrawal's forfeit, and the lateness that an online table gives, have no reason."""

    type = "tournament.penalised"
    entry: int
    kind: str
    stage: int
    round: int
    hand_points: int
    match_points: int
    forfeit: bool
    minutes: int | None
    reason: UUID | None


class PenaltyLifted(Fact, frozen=True):
    type = "tournament.penalty_lifted"
    # The sequence number of the event that gave it.
    penalty: int
    reason: UUID | None


class LinkReplaced(Fact, frozen=True):
    """The devices of `person`, who plays online for the entry, have lost their seats."""

    type = "tournament.link_replaced"
    entry: int
    person: UUID
    reason: UUID | None


class ClockSet(Fact, frozen=True):
    """At the event's own time, so many seconds were left."""

    type = "tournament.clock_set"
    round: int
    seconds: int
    running: bool
    # In milliseconds: how far the steady time, which round clocks go by, was ahead of the event's.
    lead: int = 0

    def running_since(self, time: datetime) -> datetime | None:
        return time + timedelta(milliseconds=self.lead) if self.running else None


class ExtraTimeGiven(Fact, frozen=True):
    type = "tournament.extra_time_given"
    round: int
    table: int
    minutes: int


class EventDated(Fact, frozen=True):
    type = "tournament.dated"
    first_day: date | None
    last_day: date | None


class RoundDated(Fact, frozen=True):
    """With no day, the round follows the event's date again."""

    type = "tournament.round_dated"
    round: int
    day: date | None


class PosterMade(Fact, frozen=True):
    type = "tournament.poster_made"
    # Only the first release wrote the computer's address here. It is now the note's text.
    address: str = ""
    note: UUID | None = None


class TournamentFinished(Fact, frozen=True):
    """Its hash is the tournament's fingerprint."""

    type = "tournament.finished"
    heads: dict[UUID, str]
    rules_revision: int = 1
    # By person or unit, the salted digest of its name. The first release sealed none.
    names: dict[UUID, str] | None = None


class TournamentRemoved(Fact, frozen=True):
    """It had no round, and no page or route shows it any more."""

    type = "tournament.removed"


class TournamentReopened(Fact, frozen=True):
    type = "tournament.reopened"
    reason: UUID | None

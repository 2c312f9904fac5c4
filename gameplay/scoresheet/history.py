"""A match's history: who did what, when and why, and what it said before."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from uuid import UUID

from clubs.access.permissions import account_id
from clubs.models import Account
from clubs.queries import names_of
from frame.phrases import Phrase, Who, phrase
from gameplay import events
from gameplay.events import OPEN_OUTCOMES, SheetSigned
from gameplay.links.models import Link
from gameplay.links.queries import link_id
from gameplay.matches.queries import recorded_events
from gameplay.models import Match
from gameplay.rules.events import tell
from gameplay.rules.protocol import Event, Game
from ledger import store
from ledger.events import Fact
from ledger.notes import words_of


@dataclass
class HistoryEntry:
    seq: int
    time: datetime
    author: Phrase | str
    told: Phrase
    reason: str
    # False for ordinary recording.
    is_ruling: bool
    # A run of ordinary moves; or those that a correction did away with.
    moves: list[Phrase] = field(default_factory=list)
    # The hand's points, where this changed them. None while it has no result.
    before: list[int] | None = None
    after: list[int] | None = None


def history_of(match: Match) -> list[HistoryEntry]:
    """For referees, since it tells of deals and of hands in progress."""
    stream = recorded_events(match)
    authors = _authors({event.actor for event in stream})
    words = words_of(_note_of(event.fact) for event in stream)
    narrator = _Narrator(match.rules.game, _totals_in(event.fact for event in stream))
    entries: list[HistoryEntry] = []
    run = None
    for event in stream:
        fact = event.fact
        if isinstance(fact, events.DealSeeded):
            continue
        if isinstance(fact, events.HandJudged):
            narrator.judge(fact, entries[-1])
        elif said := narrator.tell(fact):
            told, moves = said
            is_move = isinstance(fact, events.HandBegun | events.MoveMade)
            goes_on, run = run, (getattr(fact, "hand", None), event.actor) if is_move else None
            if run and run == goes_on and moves and entries[-1].moves:
                entries[-1].moves += moves
                continue
            is_ruling = not _is_recording(fact)
            author, reason = authors[event.actor], words[_note_of(fact)]
            entries.append(
                HistoryEntry(event.seq, event.time, author, told, reason, is_ruling, moves)
            )
    return entries


class _Narrator:
    """Follows the match as it stood at each event."""

    def __init__(self, game: Game, totals: set[UUID]) -> None:
        self._game, self._totals = game, totals
        self._moves: dict[UUID, list[Event]] = {}
        self._points: dict[UUID, list[int] | None] = {}
        self._seats: Sequence[events.Seat] = ()

    def judge(self, verdict: events.HandJudged, cause: HistoryEntry) -> None:
        old = self._points.get(verdict.hand)
        new = self._points[verdict.hand] = (
            None if verdict.outcome in OPEN_OUTCOMES else verdict.deltas
        )
        if old != new:
            cause.before, cause.after = old, new

    def tell(self, fact: Fact) -> tuple[Phrase, list[Phrase]] | None:
        if isinstance(fact, events.HandBegun):
            self._moves[fact.hand] = []
        hand = getattr(fact, "hand", None)
        if hand not in self._moves:
            told = self._of_match(fact)
            return (told, []) if told else None
        number = list(self._moves).index(hand) + 1
        what, moves = self._of_hand(fact, hand)
        told = phrase("Hand %(number)s. %(what)s", number=number, what=what)
        if hand in self._totals:
            told = phrase("The match's totals. %(what)s", what=what)
        return told, [tell(self._game, move) for move in moves]

    def _of_hand(self, fact: Fact, hand: UUID) -> tuple[Phrase | None, list[Event]]:
        moves, old = self._moves[hand], self._points.get(hand) or "—"
        match fact:
            case events.HandBegun(_, move) | events.MoveMade(_, move):
                moves.append(move)
                if move["type"] == "correction":
                    return phrase(
                        "Corrected from %(old)s to %(new)s", old=old, new=move["deltas"]
                    ), []
                if move["type"] in ("penalty", "result"):
                    return tell(self._game, move), []
                return phrase("Recorded move by move"), [move]
            case events.MoveUndone():
                return phrase("Undone: %(move)s", move=tell(self._game, moves.pop())), []
            case events.HandReplaced(_, move):
                self._moves[hand] = [move]
                if move["type"] == "deal":
                    return phrase("Begun again: %(move)s", move=tell(self._game, move)), moves
                new = move["deltas"]
                return phrase("Corrected from %(old)s to %(new)s", old=old, new=new), moves
            case events.HandVoided():
                del self._moves[hand]
                return phrase("Voided. Its points were %(old)s", old=old), moves
        return self._of_match(fact), []

    def _of_match(self, fact: Fact) -> Phrase | None:
        match fact:
            case events.MatchOpened(seats=seats):
                self._seats = seats
                return phrase("Seated: %(names)s", names=_named(seats))
            case events.SeatsChanged(seats):
                old, self._seats = self._seats, seats
                return phrase(
                    "Seats changed from %(old)s to %(new)s", old=_named(old), new=_named(seats)
                )
            case events.FoulDismissed():
                return phrase("Dismissed: %(foul)s", foul=self._foul(fact))
            case events.DismissalWithdrawn():
                return phrase("No longer dismissed: %(foul)s", foul=self._foul(fact))
            case SheetSigned(_, person):
                return phrase("%(name)s signed the sheet", name=names_of([person]))
            case events.AppealFiled(seat=seat):
                # Whoever had the seat then: it may have been corrected since.
                return phrase("%(seat)s appealed", seat=_named(self._seats)[seat])
            case events.SeatLinkReplaced(seat):
                return phrase("%(seat)s was given a new link", seat=_named(self._seats)[seat])
            case events.AppealRuled(upheld=upheld):
                return (
                    phrase("The appeal was upheld") if upheld else phrase("The appeal was rejected")
                )
        return _PLAIN.get(type(fact))

    def _foul(self, fact: events.FoulDismissed | events.DismissalWithdrawn) -> Phrase:
        return phrase(
            "%(foul)s by %(seat)s at move %(move)s",
            foul=self._game.fouls[fact.code].name,
            seat=Who(fact.seat),
            move=fact.move,
        )


_PLAIN: dict[type[Fact], Phrase] = {
    events.RefereeCalled: phrase("The table called a referee"),
    events.CallAnswered: phrase("The call was answered"),
    events.VerdictAdopted: phrase("Today's verdict was adopted"),
    events.TablePaused: phrase("The table was paused"),
    events.TableResumed: phrase("The table went on"),
    events.TableRestored: phrase("A backup was restored, so the deal was given up"),
    events.MatchConfirmed: phrase("The match was confirmed"),
    events.MatchReopened: phrase("The match was reopened"),
}


def _totals_in(facts: Iterable[Fact]) -> set[UUID]:
    """The hands that hold a paper sheet's totals, and so are no hand of the match."""
    totals: set[UUID] = set()
    last = None
    for fact in facts:
        if isinstance(fact, events.TotalsEntered) and last:
            totals.add(last)
        elif isinstance(fact, events.HandReplaced) and fact.move["type"] == "deal":
            totals.discard(fact.hand)
        last = getattr(fact, "hand", last)
    return totals


def _is_recording(fact: Fact) -> bool:
    if isinstance(fact, events.HandBegun | events.MoveMade):
        return bool(fact.move["type"] not in ("penalty", "correction"))
    return isinstance(fact, events.MatchOpened | events.RefereeCalled | SheetSigned)


def _note_of(fact: Fact) -> UUID | None:
    return fact.text if isinstance(fact, events.AppealFiled) else getattr(fact, "reason", None)


def _named(seats: Sequence[events.Seat]) -> list[str]:
    return names_of([seat.person for seat in seats])


def _authors(actors: set[str]) -> dict[str, Phrase | str]:
    accounts = Account.objects.in_bulk({account_id(actor) for actor in actors} - {None})
    links = Link.objects.in_bulk({link_id(actor) for actor in actors} - {None})

    def author(actor: str) -> Phrase | str:
        if account := accounts.get(account_id(actor)):
            return account.username
        if link := links.get(link_id(actor)):
            if link.match:
                return phrase("The table's link")
            return phrase("Volunteer %(name)s", name=link.label)
        # An archive brings its events to another installation, but no accounts or links.
        is_own = actor in (store.SYSTEM, store.SERVER)
        return phrase("Paiju") if is_own else phrase("Somebody unknown here")

    return {actor: author(actor) for actor in actors}

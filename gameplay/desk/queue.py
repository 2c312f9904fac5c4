"""What is waiting for a referee, at a tournament's tables or a club's."""

import hashlib
from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q, QuerySet

from clubs.queries import names_at_tables
from frame.phrases import Phrase, phrase
from gameplay.appeals.commands import ListedAppeal, listed, open_appeals
from gameplay.appeals.models import OpenCall
from gameplay.matches import premises, queries
from gameplay.matches.queries import ListedFoul
from gameplay.matches.second_person import entered_by
from gameplay.matches.viewer import Action, Viewer, own_tables
from gameplay.models import Hand, Match
from gameplay.signatures.commands import signed_seats
from gameplay.signatures.models import Signature
from ledger.versions import Premise


class WaitingCall(NamedTuple):
    match: Match
    names: list[str]
    time: datetime
    # None if it came before the first deal, or its hand is void.
    hand_number: int | None
    move: int | None

    @property
    def premises(self) -> list[Premise]:
        return premises.of_call(self.time)


class WaitingReveal(NamedTuple):
    match: Match
    hand: UUID
    hand_number: int
    winner: str | None


class Score(NamedTuple):
    name: str
    total: int
    signed: bool


class WaitingResult(NamedTuple):
    match: Match
    premises: list[Premise]
    scores: list[Score]
    # Why it is left out when all are confirmed at once.
    hold: Phrase | None
    may_confirm: bool


class Queue(NamedTuple):
    """The most urgent kind first."""

    calls: list[WaitingCall]
    fouls: list[ListedFoul]
    appeals: list[ListedAppeal]
    reveals: list[WaitingReveal]
    results: list[WaitingResult]

    @property
    def size(self) -> int:
        return len([*self.calls, *self.fouls, *self.appeals, *self.reveals, *self.results])

    @property
    def clear_results(self) -> list[WaitingResult]:
        return [result for result in self.results if not result.hold]

    @property
    def clear_premises(self) -> list[Premise]:
        return premises.of_tables(result.match for result in self.clear_results)

    @property
    def foul_premises(self) -> list[tuple[ListedFoul, list[Premise]]]:
        return [(foul, premises.of_foul(foul)) for foul in self.fouls]

    @property
    def digest(self) -> str:
        """Moves that raise no question leave it as it is."""
        return hashlib.sha256(repr(self).encode()).hexdigest()[:32]


def queue_of(
    actor: str,
    club: UUID,
    matches: QuerySet[Match],
    is_complete: Callable[[Match], bool],
    second_person: bool = False,
) -> Queue:
    """For a referee of the club. It leaves out the tables where that referee plays."""
    appeals = open_appeals(matches)
    live = matches.filter(Q(confirmed=False) | Q(stream__in=appeals.values("stream")))
    tables = list(live.order_by("round", "table", "played_at"))
    aside = own_tables(actor, club, tables)
    marked = _marked_among(live)
    # Most tables are simply playing, and need nothing more read.
    playing = [
        match
        for match in tables
        if (match.stream in marked or is_complete(match))
        and not (match.confirmed or match.stream in aside)
    ]
    heard = [
        match
        for match in tables
        if match.stream not in aside or Viewer(actor, match).may(Action.RULE_ON_APPEAL)
    ]
    seated = names_at_tables([match.people for match in playing])
    names = dict(zip(playing, seated, strict=True))
    asked = Queue(
        calls=_calls(names),
        fouls=[foul for foul in queries.fouls_at(playing) if foul.undecided],
        appeals=listed(appeals, heard),
        reveals=list(_reveals(names)),
        results=[],
    )
    signed = _signatures(playing)
    complete = [
        match for match in playing if is_complete(match) or _is_agreed(match, signed[match])
    ]
    own = entered_by(actor, [match.stream for match in complete]) if second_person else set()
    questioned = {each.match for kind in (asked.calls, asked.fouls, asked.appeals) for each in kind}
    results = [
        WaitingResult(
            match,
            premises.of_totals(match, names[match]),
            _scores(match, names[match], signed[match]),
            _hold_on(match, questioned, own),
            may_confirm=bool(match.hands) and match.stream not in own,
        )
        for match in complete
    ]
    return asked._replace(results=results)


def club_queue(actor: str, club: UUID) -> Queue:
    def is_complete(match: Match) -> bool:
        return match.has_its_hands and match.scored_hands == match.hands

    return queue_of(actor, club, Match.objects.filter(club=club, tournament=None), is_complete)


def _marked_among(matches: QuerySet[Match]) -> set[UUID]:
    """Those with a call, a signature, a foul or a hand that waits for a reveal."""
    hands = Hand.objects.filter(Q(outcome="pending") | ~Q(fouls=[]))
    return {
        stream
        for rows in (OpenCall.objects.all(), Signature.objects.all(), hands)
        for stream in rows.filter(stream__in=matches.values("stream")).values_list(
            "stream", flat=True
        )
    }


def _calls(names: dict[Match, list[str]]) -> list[WaitingCall]:
    matches = {match.stream: match for match in names}
    found = []
    for call in OpenCall.objects.filter(stream__in=matches).order_by("time"):
        match = matches[call.stream]
        number, move = queries.hand_number(match, call.hand), None
        if number and (hand := queries.recorded_hand(match, call.hand)):
            # Moves may have been undone since.
            move = min(call.move, len(hand.moves))
        found.append(WaitingCall(match, names[match], call.time, number, move))
    return found


def _reveals(names: dict[Match, list[str]]) -> Iterator[WaitingReveal]:
    pending = Hand.objects.filter(stream__in=[match.stream for match in names], outcome="pending")
    waiting = set(pending.values_list("stream", flat=True))
    for match in (match for match in names if match.stream in waiting):
        for number, hand in enumerate(queries.hands_of(match), 1):
            if hand.outcome == "pending":
                winner = None if hand.winner is None else names[match][hand.winner]
                yield WaitingReveal(match, hand.id, number, winner)


def _signatures(matches: Sequence[Match]) -> dict[Match, set[int]]:
    rows = Signature.objects.filter(stream__in=[match.stream for match in matches])
    begun = set(rows.values_list("stream", flat=True))
    return {match: signed_seats(match) if match.stream in begun else set() for match in matches}


def _is_agreed(match: Match, signed: Collection[int]) -> bool:
    """A table that stops early is complete once every player has signed."""
    return len(signed) == len(match.seats) and 0 < match.scored_hands == match.hands


def _scores(match: Match, names: Sequence[str], signed: Collection[int]) -> list[Score]:
    return [Score(name, match.totals[seat], seat in signed) for seat, name in enumerate(names)]


def _hold_on(match: Match, questioned: Collection[Match], own: Collection[UUID]) -> Phrase | None:
    if match.stream in own:
        return phrase("You entered or corrected this result, so another referee must confirm it.")
    if match in questioned:
        return phrase("A call, a foul or an appeal at this table is still open.")
    if match.has_extra_hands:
        return phrase("This table has more hands than planned. Check that none is there twice.")
    return None

"""A few kinds of a match's events, read without all its moves and verdicts."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from uuid import UUID

from gameplay import events
from gameplay.models import Match
from ledger.chain import EventRow
from ledger.events import Fact, Recorded, decode
from ledger.models import StoredEvent

_CORRECTIONS = (
    events.MoveUndone,
    events.HandVoided,
    events.HandReplaced,
    events.VerdictAdopted,
    events.SeatsMended,
)


def is_correction(fact: Fact) -> bool:
    """Whether it changes how a hand was recorded, or whose points it gave."""
    if isinstance(fact, events.MoveMade):
        return fact.move["type"] in ("correction", "penalty")
    return isinstance(fact, _CORRECTIONS)


def last_corrected(match: Match) -> datetime | None:
    """A referee gives a reason. A scorer or a typist who fixes a slip gives none."""
    points = _events_of([match.stream], events.MoveMade, containing='"correction"')
    found = [*_events_of([match.stream], *_CORRECTIONS, events.MatchReopened), *points]
    return max((event.time for event in found if getattr(event.fact, "reason", None)), default=None)


def played_or_corrected(matches: Iterable[UUID]) -> set[UUID]:
    """The hands that are more than a line of points, as it was typed."""
    hands = set()
    for event in _events_of(matches, events.MoveMade, events.HandReplaced):
        match event.fact:
            case events.MoveMade(hand):
                hands.add(hand)
            case events.HandReplaced(hand, _, reason) if reason:
                hands.add(hand)
    return hands


def _events_of(
    matches: Iterable[UUID], *kinds: type[Fact], containing: str = ""
) -> Iterator[Recorded]:
    rows = StoredEvent.objects.filter(stream__in=matches, type__in=[kind.type for kind in kinds])
    rows = rows.filter(payload__contains=containing) if containing else rows
    return (
        decode(EventRow(str(stream), *rest))
        for stream, *rest in rows.values_list(*EventRow._fields)
    )

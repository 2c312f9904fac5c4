"""The first step of the ratings job: storing the official results that may have changed."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet

from gameplay.models import Match
from ledger import store
from ledger.models import StoredEvent
from ledger.pacing import paced_transaction
from scoring.official import Deduction, official_result
from scoring.placement import usual_scale
from scoring.ratings.models import OfficialResult, PendingResult, PendingUpdate

_MARKS_AT_ONCE = 200
RESULTS_AT_ONCE = 100


class Rulings(NamedTuple):
    """What a tournament has decided about one of its matches."""

    played_at: datetime
    # A short table's match points are scaled to a full one's.
    full_table: int
    # By seat.
    deductions: Sequence[Deduction | None]
    fillers: Collection[int] = ()


# Given a tournament, the rulings by match. `tournaments` registers it.
RulingsFinder = Callable[[UUID], Mapping[UUID, Rulings]]

_finders: list[RulingsFinder] = []


def register_rulings_finder(finder: RulingsFinder) -> None:
    _finders[:] = [finder]


def store_official_results(club: UUID) -> None:
    """Work until no mark is left, leaving a `PendingUpdate` wherever a result has changed."""
    while marks := list(PendingResult.objects.filter(club=club).order_by("pk")[:_MARKS_AT_ONCE]):
        streams = {mark.stream for mark in marks}
        marked = Q(stream__in=streams) | Q(tournament__in=streams)
        # During a rebuild, a tournament's results wait for the last of its matches.
        held_in = Match.objects.filter(stream__in=streams).values("tournament")
        stored = OfficialResult.objects.filter(tournament__in=held_in).values("stream")
        waiting = Q(tournament__in=held_in) & ~Q(stream__in=stored)
        old = {row.stream: row for row in OfficialResult.objects.filter(marked)}
        confirmed = Match.objects.filter(marked | waiting, confirmed=True)
        due = {row.stream: row for row in _worked_out(confirmed)}
        gone = [row for row in old.values() if _content(row) != _content(due.get(row.stream))]
        new = [row for row in due.values() if _content(row) != _content(old.get(row.stream))]
        _store_changes(club, marks, gone, new)


def _store_changes(
    club: UUID, marks: list[PendingResult], gone: list[OfficialResult], new: list[OfficialResult]
) -> None:
    """In short transactions. Each but the last leaves marks of its own in place of those taken."""
    changed = list({row.stream for row in (*gone, *new)})
    for start in range(0, max(len(changed), 1), RESULTS_AT_ONCE):
        part = set(changed[start : start + RESULTS_AT_ONCE])
        updates = [
            PendingUpdate(stream=row.stream, club=club, game=row.game, sort_key=row.sort_key)
            for row in (*gone, *new)
            if row.stream in part
        ]
        is_last = start + RESULTS_AT_ONCE >= len(changed)
        left = set() if is_last else {mark.stream for mark in marks}
        with paced_transaction():
            if not take_marks(club, marks):
                return
            OfficialResult.objects.filter(stream__in=part).delete()
            OfficialResult.objects.bulk_create(row for row in new if row.stream in part)
            PendingUpdate.objects.bulk_create(updates)
            marks = PendingResult.objects.bulk_create(
                PendingResult(stream=stream, club=club) for stream in left
            )


def take_marks(club: UUID, marks: Sequence[PendingResult | PendingUpdate]) -> bool:
    """Delete them, or roll the transaction back if another run or a rebuild was quicker.

    Whatever changes while a run reads leaves a new mark, so only its writing needs the lock.
    """
    store.lock([club])
    taken, _ = type(marks[0]).objects.filter(pk__in=[mark.pk for mark in marks]).delete()
    if taken < len(marks):
        transaction.set_rollback(True)
    return taken == len(marks)


def _worked_out(confirmed: QuerySet[Match]) -> Iterator[OfficialResult]:
    matches = list(confirmed)
    opened = StoredEvent.objects.filter(stream__in=confirmed.values("stream"), seq=1)
    entered = dict(opened.values_list("stream", "time"))
    rulings: dict[UUID, Rulings] = {}
    for tournament in {match.tournament for match in matches if match.tournament}:
        rulings |= _finders[0](tournament)
    for match in matches:
        if not match.tournament and match.scored_hands and _counts(match):
            size = len(match.seats)
            rulings[match.stream] = Rulings(match.played_at, size, [None] * size)
        # One that is missing here has changed since it was read, and has a new mark.
        if match.stream in rulings and match.stream in entered:
            ruled = rulings[match.stream]
            times = ruled.played_at, datetime.fromisoformat(entered[match.stream])
            key = "".join(f"{time.astimezone(UTC):%Y%m%d%H%M%S%f}" for time in times)
            yield OfficialResult(
                stream=match.stream,
                club=match.club,
                game=match.game,
                tournament=match.tournament,
                online=bool(match.online),
                played_at=ruled.played_at,
                sort_key=key + match.stream.hex,
                seats=_seats(match, ruled),
            )


def _counts(table: Match) -> bool:
    """An online club table counts only if it was meant to, and no bot had a seat from the start."""
    if not table.online:
        return True
    return any(seat["rated"] for seat in table.seats) and not any(table.online["bots"])


def _seats(match: Match, ruled: Rulings) -> list[dict[str, Any]]:
    results = official_result(match.totals, ruled.deductions, usual_scale(ruled.full_table))
    return [
        {
            "person": seat["person"],
            "place": result.place,
            "total": result.hand_points,
            "match_points": str(result.match_points),
            "present": result.present,
            "filler": number in ruled.fillers,
            "rated": seat["rated"] and result.present and match.scored_hands > 0,
        }
        for number, (seat, result) in enumerate(zip(match.seats, results, strict=True))
    ]


def _content(row: OfficialResult | None) -> object:
    return row and (row.sort_key, row.seats)

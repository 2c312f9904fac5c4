"""A tournament's match takes its round's date, which rests on many streams.

So projectors only leave a mark, and a standing job moves the match to its place in the list.
"""

from collections import defaultdict
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from gameplay.hand_search.models import PendingDates, SearchTerm
from gameplay.hand_search.terms import microseconds, term
from gameplay.matches.time_of_play import times_of_play
from gameplay.models import Match
from ledger import jobs, sql, store
from ledger.models import Stream

_MARK = f"INSERT INTO {PendingDates._meta.db_table} (stream, tournament) VALUES (%s, %s)"


def mark_dates(stream: UUID, tournament: UUID) -> None:
    sql.run(_MARK, stream, tournament)
    jobs.wake()


def due_marks() -> QuerySet[PendingDates]:
    """Not those of an archive that is still being imported, whose matches can't be read yet."""
    return PendingDates.objects.filter(stream__in=Stream.objects.values("id"))


def is_due() -> bool:
    return due_marks().exists()


def date_matches(progress: jobs.Progress) -> dict[str, Any]:
    marked = list(due_marks().values_list("tournament", flat=True).distinct())
    for done, tournament in enumerate(marked, 1):
        _date_matches_of(tournament)
        progress(done, len(marked))
    return {"tournaments": len(marked)}


def _date_matches_of(tournament: UUID) -> None:
    """It reads without the lock. Whatever changes meanwhile leaves a mark for the next run."""
    marks = due_marks().filter(tournament=tournament)
    seen = list(marks.values_list("pk", flat=True))
    moved = _misplaced(tournament)
    with transaction.atomic():
        # Holds its matches too, so that no verdict copies a time that is about to change.
        store.lock([tournament])
        for played, matches in moved.items():
            SearchTerm.objects.filter(stream__in=matches).update(played=played)
        marks.filter(pk__in=seen).delete()


def _misplaced(tournament: UUID) -> dict[int, list[UUID]]:
    """The matches that are listed at another time than their own, by that time."""
    club = Match.objects.filter(tournament=tournament).values_list("club", flat=True).first()
    if club is None:
        return {}
    terms = SearchTerm.objects.filter(term=term(club, "tournament", tournament))
    listed = dict(terms.values_list("stream", "played"))
    moved = defaultdict(list)
    matches = Match.objects.filter(tournament=tournament).only("tournament", "round", "played_at")
    for match, time in times_of_play(list(matches)).items():
        if listed.get(match) != (played := microseconds(time)):
            moved[played].append(match)
    return moved

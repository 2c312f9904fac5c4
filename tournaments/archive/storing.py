"""Storing a proved archive's streams, with the live database locked only for moments.

Its derived rows are worked out and checked in a scratch database. They are then staged with its
events, and show only once the last transaction has committed.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import DatabaseError, DataError, IntegrityError, connections, transaction

from gameplay.models import Match
from ledger import projections, scratch, staging, store
from ledger.events import decode
from ledger.models import StagedStream, Stream
from ledger.pacing import paced_transaction
from ledger.staging import Addition, Rows
from ledger.verification import Finding
from scoring.ratings.models import PendingResult
from scoring.ratings.projections import mark_results
from tournaments.archive.format import Archive
from tournaments.archive.imported_names import Named, store_names
from tournaments.archive.local_ids import with_local_ids
from tournaments.archive.manifest_check import manifest_faults
from tournaments.archive.models import ImportedStream
from tournaments.archive.proof import Tampered
from tournaments.models import Tournament
from tournaments.rounds.audit import impossible_events

# About a hundredth of a second.
EVENTS_AT_ONCE = 400
# Pages reach a match's other rows only through this one.
_HELD_BACK = [Match]


def checked_rows(archive: Archive, named: Named) -> dict[UUID, Rows]:
    """The derived rows of each stream, if they give the standings that the manifest claims."""
    tournament, live = archive.manifest.tournament, connections["default"]
    with scratch.empty_database(), transaction.atomic():
        for stream in sorted(archive.streams, key=lambda each: each != tournament):
            stored = list(archive.rows(stream))
            events = map(decode, stored)
            with _blaming(stream):
                # A projector may read earlier events of its stream.
                staging.store([Addition(stream, len(stored), stored[-1].hash, stored, {})])
                projections.project(stream, (with_local_ids(tournament, e, False) for e in events))
        store_names(archive.manifest, named, is_newer=True)
        if faults := manifest_faults(archive.manifest):
            raise Tampered(faults)
        # One mark on the tournament stands for all of these.
        PendingResult.objects.all().delete()
        rows = staging.derived_by_stream(live)
        # What projectors leave for after the commit is meant for the live database.
        transaction.set_rollback(True)
    return rows


class Storing:
    """`lengths` are those of the streams that an earlier import has stored or staged."""

    def __init__(self, archive: Archive, rows: dict[UUID, Rows], lengths: dict[UUID, int]) -> None:
        self._archive, self._rows, self._lengths = archive, rows, lengths
        self._tournament = archive.manifest.tournament
        self._own = ImportedStream.objects.filter(tournament=self._tournament).values("stream")
        self._shown = self._lengths_in(Stream)
        self._staged: list[Addition] = []
        self._corrected: list[Addition] = []

    def stage(self) -> None:
        batch: list[Addition] = []
        for each in map(self._addition_to, self._archive.streams):
            if each.stream not in self._shown:
                batch.append(each)
            elif each.events:
                self._corrected.append(each)
            if sum(each.length for each in batch) >= EVENTS_AT_ONCE:
                self._stage(batch)
                batch = []
        self._stage(batch)

    def complete(self) -> None:
        """Inside the last transaction."""
        staged = {each.stream: each.length for each in self._staged}
        # A backup may have been restored since the first.
        if (self._lengths_in(StagedStream), self._lengths_in(Stream)) != (staged, self._shown):
            raise store.stale(store.length_of(self._tournament))
        with _blaming(self._tournament):
            if self._tournament in staged:
                for model, rows in self._rows[self._tournament].items():
                    staging.insert(model, rows)
            staging.complete(self._staged, _HELD_BACK)
            staging.store(self._corrected)
        mark_results(self._tournament, Tournament.objects.get(stream=self._tournament).club)

    def _addition_to(self, stream: UUID) -> Addition:
        events = list(self._archive.rows(stream))
        # Some of a tournament's rows are found by their people, so they all wait for the end.
        is_held_back = stream == self._tournament and stream not in self._shown
        rows = {} if is_held_back else self._rows[stream]
        new = events[self._lengths.get(stream, 0) :]
        return Addition(stream, len(events), events[-1].hash, new, rows)

    def _stage(self, batch: list[Addition]) -> None:
        new = [
            (each.stream, self._tournament) for each in batch if each.stream not in self._lengths
        ]
        with _blaming(self._tournament), paced_transaction():
            staging.stage(batch, _HELD_BACK)
            staging.insert(ImportedStream, new)
        self._staged += [each._replace(events=[]) for each in batch]

    def _lengths_in(self, model: type[Stream | StagedStream]) -> dict[UUID, int]:
        return dict(model._default_manager.filter(id__in=self._own).values_list("id", "length"))


@contextmanager
def _blaming(stream: UUID) -> Iterator[None]:
    """Projectors and tables trust the ledger, and a forged one can fail them in any way."""
    try:
        yield
    except Exception as error:
        if isinstance(error, DatabaseError) and not isinstance(error, IntegrityError | DataError):
            raise
        raise Tampered([Finding(str(stream), 1, impossible_events()).told()]) from error

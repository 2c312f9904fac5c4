"""Taking an archive into this database, all of it or nothing, and deciding who sees it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple
from uuid import UUID

from django.db import DatabaseError, DataError, IntegrityError, transaction
from django.shortcuts import get_object_or_404

from clubs.access import permissions
from frame.phrases import Phrase, phrase
from frame.refusals import Refused
from ledger import projections, store
from ledger.events import decode
from ledger.jobs import Progress
from ledger.models import StoredEvent, Stream
from ledger.verification import Finding
from tournaments.archive.earlier_version import is_here, lengths_stored, refuse_known_ids
from tournaments.archive.format import Archive
from tournaments.archive.imported_names import forget_names, store_names
from tournaments.archive.local_ids import with_local_ids
from tournaments.archive.manifest_check import manifest_faults
from tournaments.archive.models import Import, ImportedStream
from tournaments.archive.names import names_of
from tournaments.archive.proof import Proof, prove
from tournaments.archive.queries import import_of
from tournaments.models import Tournament
from tournaments.rounds.audit import impossible_events

_MOST_SHOWN = 5

# `renamed`: the same results, with names that were erased, changed or merged since.
Outcome = Literal["added", "corrected", "renamed", "unchanged"]


class Imported(NamedTuple):
    outcome: Outcome
    proof: Proof


class Tampered(Refused):
    """A page says the first few faults, and the command all of them."""

    def __init__(self, faults: Sequence[Phrase]) -> None:
        cause = phrase("The archive fails its checks. %(faults)s", faults=faults[:_MOST_SHOWN])
        super().__init__("tampered", cause)
        self.faults = faults


def import_archive(
    actor: str, archive: Archive, progress: Progress = lambda done, total: None
) -> Imported:
    permissions.require_administrator(actor)
    # Before the lock, so that replaying holds up no table.
    proof = prove(archive, progress)
    if proof.damage:
        raise Tampered(proof.damage)
    tournament = archive.manifest.tournament
    with transaction.atomic():
        store.lock([tournament])
        earlier = import_of(tournament)
        if not is_here(archive):
            lengths = lengths_stored(archive)
            refuse_known_ids(archive, proof)
            _store_events(archive, earlier or Import.objects.create(tournament=tournament), lengths)
            outcome: Outcome = "corrected"
        elif earlier:
            outcome = _update_names(archive)
        else:
            return Imported("unchanged", proof)
        Import.objects.filter(tournament=tournament).update(shown=True)
        if faults := manifest_faults(archive.manifest):
            raise Tampered(faults)
    return Imported(outcome if earlier and earlier.shown else "added", proof)


def publish_import(actor: str, tournament: UUID, public: bool) -> None:
    """Until it is published, it is the administrator's alone."""
    permissions.require_administrator(actor)
    with transaction.atomic():
        store.lock([tournament])
        get_object_or_404(Import, tournament=tournament, shown=True)
        _set_public(tournament, public)


def hide_import(actor: str, tournament: UUID) -> None:
    """Take it off the site and erase its names. Importing it again brings it back."""
    permissions.require_administrator(actor)
    get_object_or_404(Import, tournament=tournament)
    with transaction.atomic():
        store.lock([tournament])
        Import.objects.filter(tournament=tournament).update(shown=False)
        _set_public(tournament, False)
        forget_names(tournament)


def _set_public(tournament: UUID, public: bool) -> None:
    Import.objects.filter(tournament=tournament).update(public=public)
    # What its projector would now write.
    Tournament.objects.filter(stream=tournament).update(public=public)


def _update_names(archive: Archive) -> Outcome:
    tournament = Tournament.objects.get(stream=archive.manifest.tournament)
    recorded = list(store.read(tournament.stream))
    before = names_of(tournament, recorded)
    store_names(archive.manifest, is_newer=False)
    return "unchanged" if names_of(tournament, recorded) == before else "renamed"


def _store_events(archive: Archive, imported: Import, lengths: dict[UUID, int]) -> None:
    """Those after the `lengths` that are stored already."""
    tournament = imported.tournament
    for stream in sorted(archive.streams, key=lambda each: each != tournament):
        rows = list(archive.rows(stream))[lengths.get(stream, 0) :]
        if not rows:
            continue
        StoredEvent.objects.bulk_create(StoredEvent(**row._asdict()) for row in rows)
        Stream(id=stream, length=rows[-1].seq, head=rows[-1].hash).save()
        ImportedStream(stream=stream, tournament=tournament).save()
        local = (with_local_ids(tournament, decode(row), imported.public) for row in rows)
        try:
            projections.project(stream, local)
        except Exception as error:
            # Projectors trust the ledger, and a forged one can fail them in any way.
            if isinstance(error, DatabaseError) and not isinstance(
                error, IntegrityError | DataError
            ):
                raise
            raise Tampered([Finding(str(stream), 1, impossible_events()).told()]) from error
        if stream == tournament:
            store_names(archive.manifest, is_newer=True)

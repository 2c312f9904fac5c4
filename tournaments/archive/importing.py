"""Taking an archive into this database, all of it or nothing, and deciding who sees it."""

from typing import Any, Literal, NamedTuple
from uuid import UUID

from django.db import transaction
from django.shortcuts import get_object_or_404

from clubs.access import permissions
from ledger import store
from ledger.events import decode
from ledger.jobs import Progress
from ledger.store import SYSTEM
from tournaments.archive import resuming
from tournaments.archive.earlier_version import is_here, lengths_stored, refuse_known_ids
from tournaments.archive.format import Archive
from tournaments.archive.imported_names import Named, forget_names, named_in, store_names
from tournaments.archive.manifest_check import manifest_faults
from tournaments.archive.models import Import
from tournaments.archive.names import names_of
from tournaments.archive.proof import Proof, Tampered, prove
from tournaments.archive.queries import import_of
from tournaments.archive.storing import Storing, checked_rows
from tournaments.models import Tournament

# `renamed`: the same results, with names that were erased, changed or merged since.
Outcome = Literal["added", "corrected", "renamed", "unchanged"]


class Imported(NamedTuple):
    outcome: Outcome
    proof: Proof


def import_archive(
    actor: str, archive: Archive, progress: Progress = lambda done, total: None
) -> Imported:
    permissions.require_administrator(actor)
    proof = prove(archive, progress)
    if proof.damage:
        raise Tampered(proof.damage)
    tournament = archive.manifest.tournament
    named = named_in(map(decode, archive.rows(tournament)))
    with resuming.imports_lock():
        earlier = import_of(tournament)
        if not is_here(archive):
            _store(archive, proof, named)
            outcome: Outcome = "corrected"
        elif earlier:
            outcome = _update_names(archive, named)
        else:
            return Imported("unchanged", proof)
    return Imported(outcome if earlier and earlier.shown else "added", proof)


def resume_import(progress: Progress, tournament: str) -> dict[str, Any]:
    """A job. The administrator asked for this before the server stopped."""
    path = resuming.file_of(UUID(tournament))
    if not path.exists():
        return {}
    try:
        return {"outcome": import_archive(SYSTEM, Archive(path.read_bytes()), progress).outcome}
    finally:
        path.unlink(missing_ok=True)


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
    named = named_in(store.read(tournament))
    with transaction.atomic():
        store.lock([tournament])
        Import.objects.filter(tournament=tournament).update(shown=False)
        _set_public(tournament, False)
        forget_names(tournament, named)


def _set_public(tournament: UUID, public: bool) -> None:
    Import.objects.filter(tournament=tournament).update(public=public)
    # What its projector would now write.
    Tournament.objects.filter(stream=tournament).update(public=public)


def _store(archive: Archive, proof: Proof, named: Named) -> None:
    tournament, lengths = archive.manifest.tournament, lengths_stored(archive)
    refuse_known_ids(archive, proof)
    storing = Storing(archive, checked_rows(archive, named), lengths)
    with resuming.resumable(archive):
        storing.stage()
        with transaction.atomic():
            store.lock([tournament])
            storing.complete()
            store_names(archive.manifest, named, is_newer=True)
            imported, _ = Import.objects.update_or_create({"shown": True}, tournament=tournament)
            _set_public(tournament, imported.public)


def _update_names(archive: Archive, named: Named) -> Outcome:
    if faults := manifest_faults(archive.manifest):
        raise Tampered(faults)
    tournament = Tournament.objects.get(stream=archive.manifest.tournament)
    recorded = list(store.read(tournament.stream))
    before = names_of(tournament, recorded)
    with transaction.atomic():
        store.lock([tournament.stream])
        store_names(archive.manifest, named, is_newer=False)
        Import.objects.filter(tournament=tournament.stream).update(shown=True)
    return "unchanged" if names_of(tournament, recorded) == before else "renamed"

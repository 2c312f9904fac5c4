"""Taking an archive into this database: all of it, or nothing."""

from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

import msgspec
from django.db import DatabaseError, DataError, IntegrityError, transaction
from django.shortcuts import get_object_or_404

from clubs.access import permissions
from clubs.models import LONGEST_NAME, LONGEST_TITLE, Club, Person
from frame.phrases import Phrase, phrase
from frame.refusals import Refused
from frame.text_input import clean_line
from gameplay.events import HandVoided
from gameplay.models import Hand
from ledger import projections, store
from ledger.events import decode
from ledger.jobs import Progress
from ledger.models import Note, StoredEvent, Stream
from ledger.verification import Finding
from tournaments.archive.format import Archive, Words
from tournaments.archive.local_ids import ids_in, local_id, with_local_ids
from tournaments.archive.manifest_check import manifest_faults
from tournaments.archive.models import Import, ImportedStream
from tournaments.archive.proof import Proof, impossible_events, prove
from tournaments.models import Title, Tournament, Unit

NAMELESS = "—"
_MOST_SHOWN = 5
_IDS_A_QUERY = 500


class Imported(NamedTuple):
    # False where it was here already.
    added: bool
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
        raise Tampered([finding.told() for finding in proof.damage])
    tournament = archive.manifest.tournament
    with transaction.atomic():
        store.lock([tournament])
        if not _is_imported(archive):
            _refuse_known_ids(archive, proof)
            _store_events(archive)
        elif Import.objects.filter(tournament=tournament, shown=False).exists():
            _store_names(tournament, archive.manifest.words, shown=True)
        else:
            return Imported(False, proof)
        if faults := manifest_faults(archive.manifest):
            raise Tampered(faults)
    return Imported(True, proof)


def hide_import(actor: str, tournament: UUID) -> None:
    """Take it off the site and erase its names. Importing it again brings it back."""
    permissions.require_administrator(actor)
    get_object_or_404(Import, tournament=tournament)
    with transaction.atomic():
        store.lock([tournament])
        _store_names(tournament, Words(NAMELESS, NAMELESS, False, {}, {}), shown=False)


def _is_imported(archive: Archive) -> bool:
    tournament = archive.manifest.tournament
    if StoredEvent.objects.filter(stream=tournament, hash=archive.manifest.fingerprint).exists():
        return True
    if store.length_of(tournament):
        cause = phrase("This tournament is already here with another fingerprint, and stays so.")
        raise Refused("other_version", cause)
    return False


def _refuse_known_ids(archive: Archive, proof: Proof) -> None:
    """Streams and hands keep their ids, and a page may look a reason up by its own."""
    voided = StoredEvent.objects.filter(type=HandVoided.type).values_list("payload", flat=True)
    is_known = any(
        msgspec.json.decode(payload, type=HandVoided).hand in proof.hand_ids for payload in voided
    )
    for model, ids in ((Stream, archive.streams), (Hand, proof.hand_ids), (Note, proof.other_ids)):
        listed = list(ids)
        for start in range(0, len(listed), _IDS_A_QUERY):
            is_known |= model.objects.filter(id__in=listed[start : start + _IDS_A_QUERY]).exists()
    if is_known:
        cause = phrase("The archive names matches, hands or notes that belong to this site.")
        raise Refused("known_ids", cause)


def _store_events(archive: Archive) -> None:
    tournament = archive.manifest.tournament
    Import.objects.create(tournament=tournament)
    for stream in sorted(archive.streams, key=lambda each: each != tournament):
        rows = list(archive.rows(stream))
        StoredEvent.objects.bulk_create(StoredEvent(**row._asdict()) for row in rows)
        Stream.objects.create(id=stream, length=len(rows), head=rows[-1].hash)
        ImportedStream.objects.create(stream=stream, tournament=tournament)
        try:
            projections.project(stream, (with_local_ids(tournament, decode(row)) for row in rows))
        except Exception as error:
            # Projectors trust the ledger, and a forged one can fail them in any way.
            if isinstance(error, DatabaseError) and not isinstance(
                error, IntegrityError | DataError
            ):
                raise
            raise Tampered([Finding(str(stream), 1, impossible_events()).told()]) from error
        if stream == tournament:
            _store_names(tournament, archive.manifest.words, shown=True)


def _store_names(tournament: UUID, words: Words, shown: bool) -> None:
    """Store the title and names under their local ids. A person with no name gets a dash."""
    Import.objects.filter(tournament=tournament).update(shown=shown)
    row = Tournament.objects.filter(stream=tournament)
    # What its projector would now write.
    row.update(public=shown)
    club_name = clean_line(words.club, LONGEST_TITLE)
    Club(id=row.get().club, name=club_name, invented=words.invented).save()
    Title(id=tournament, text=clean_line(words.title, LONGEST_TITLE)).save()
    for field, given in set(ids_in([event.fact for event in store.read(tournament)])):
        own = local_id(tournament, given)
        if field == "person":
            name = clean_line(words.people.get(given, NAMELESS), LONGEST_NAME)
            Person.objects.update_or_create(id=own, defaults={"name": name})
        elif field == "unit":
            name = clean_line(words.units.get(given, NAMELESS), LONGEST_TITLE)
            Unit.objects.update_or_create(id=own, tournament=tournament, defaults={"name": name})

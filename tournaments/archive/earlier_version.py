"""Holding an archive against what this site already has of its tournament."""

from uuid import UUID

import msgspec

from frame.phrases import Phrase, phrase
from frame.refusals import Refused
from gameplay.events import HandVoided
from gameplay.models import Hand
from ledger import store
from ledger.models import Note, StagedStream, StoredEvent, Stream
from tournaments.archive.format import Archive
from tournaments.archive.models import ImportedStream
from tournaments.archive.proof import Proof
from tournaments.archive.queries import import_of
from tournaments.models import Tournament

_IDS_A_QUERY = 500


def is_here(archive: Archive) -> bool:
    stream, fingerprint = archive.manifest.tournament, archive.manifest.fingerprint
    return Tournament.objects.filter(stream=stream, fingerprint=fingerprint).exists()


def lengths_stored(archive: Archive) -> dict[UUID, int]:
    """How far each stream of an earlier import goes. The archive must carry on from there."""
    tournament = archive.manifest.tournament
    if store.length_of(tournament):
        _require_later_version(archive)
    own = ImportedStream.objects.filter(tournament=tournament).values("stream")
    stored: list[Stream | StagedStream]
    stored = [*Stream.objects.filter(id__in=own), *StagedStream.objects.filter(id__in=own)]
    for stream in stored:
        rows = archive.rows(stream.id) if stream.id in archive.streams else ()
        if not any(row.hash == stream.head for row in rows):
            raise _other_version(
                phrase(
                    "This archive is not a correction of the one that was imported: "
                    "its history differs. Ask the organizer which fingerprint is the true one."
                )
            )
    return {stream.id: stream.length for stream in stored}


def refuse_known_ids(archive: Archive, proof: Proof) -> None:
    """Streams and hands keep their ids, and a page may look a reason up by its own."""
    own = ImportedStream.objects.filter(tournament=archive.manifest.tournament).values("stream")
    voided = StoredEvent.objects.filter(type=HandVoided.type).exclude(stream__in=own)
    is_known = any(
        msgspec.json.decode(payload, type=HandVoided).hand in proof.hand_ids
        for payload in voided.values_list("payload", flat=True)
    )
    for others, ids in (
        (Stream.objects.exclude(id__in=own), archive.streams),
        (StagedStream.objects.exclude(id__in=own), archive.streams),
        (Hand.objects.exclude(stream__in=own), proof.hand_ids),
        (Note.objects.all(), proof.other_ids),
    ):
        listed = list(ids)
        for start in range(0, len(listed), _IDS_A_QUERY):
            is_known |= others.filter(id__in=listed[start : start + _IDS_A_QUERY]).exists()
    if is_known:
        cause = phrase("The archive names matches, hands or notes that belong to this site.")
        raise Refused("known_ids", cause)


def _require_later_version(archive: Archive) -> None:
    tournament = archive.manifest.tournament
    if StoredEvent.objects.filter(stream=tournament, hash=archive.manifest.fingerprint).exists():
        raise _other_version(
            phrase("This archive is older than the tournament here, which was reopened after it.")
        )
    if import_of(tournament) is None:
        raise _other_version(
            phrase("This tournament was run on this site, so no archive can change it.")
        )


def _other_version(cause: Phrase) -> Refused:
    return Refused("other_version", cause)

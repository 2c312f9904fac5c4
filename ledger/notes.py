"""Free-text reasons, stored outside the ledger so that they can be erased."""

from collections import defaultdict
from collections.abc import Iterable
from uuid import UUID

from frame.phrases import phrase
from frame.refusals import Refused
from frame.text_input import clean_line
from ledger.models import Note

LONGEST_REASON = 500


def keep_reason(text: str, required: bool = False) -> UUID | None:
    if not text.strip():
        if required:
            raise Refused("no_reason", phrase("Give a reason."))
        return None
    return Note.objects.create(text=clean_line(text, LONGEST_REASON)).id


def words_of(notes: Iterable[UUID | None]) -> defaultdict[UUID | None, str]:
    """Empty for a note that was never written, or has been erased."""
    found = Note.objects.in_bulk({note for note in notes if note})
    return defaultdict(str, {key: note.text for key, note in found.items()})

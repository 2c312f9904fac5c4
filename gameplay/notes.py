"""The words that events refer to."""

from collections import defaultdict
from collections.abc import Iterable
from uuid import UUID

from ledger.models import Note


def words_of(notes: Iterable[UUID | None]) -> defaultdict[UUID | None, str]:
    """Empty for a note that was never written, or has been erased."""
    found = Note.objects.in_bulk({note for note in notes if note})
    return defaultdict(str, {key: note.text for key, note in found.items()})

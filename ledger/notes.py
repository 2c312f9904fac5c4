"""Reasons, which are kept beside the ledger so that they can be erased."""

from uuid import UUID

from frame.phrases import phrase
from frame.refusals import Refused
from frame.texts import clean_line
from ledger.models import Note

LONGEST_REASON = 500


def keep_reason(text: str, required: bool = False) -> UUID | None:
    if not text.strip():
        if required:
            raise Refused("no_reason", phrase("Give a reason."))
        return None
    return Note.objects.create(text=clean_line(text, LONGEST_REASON)).id

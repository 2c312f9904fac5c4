"""An appeal is the player's own words, so it goes out with their data and is erased with them."""

from collections.abc import Sequence
from uuid import UUID

from clubs.hooks import Erasure
from gameplay.appeals.models import Appeal
from ledger.models import Note
from ledger.notes import words_of


def export_appeals(club: UUID, people: Sequence[UUID]) -> list[dict[str, object]]:
    appeals = Appeal.objects.filter(person__in=people).order_by("time")
    words = words_of(note for appeal in appeals for note in (appeal.text, appeal.reason))
    return [
        {
            "match": str(appeal.stream),
            "time": appeal.time.isoformat(),
            "text": words[appeal.text],
            "upheld": appeal.upheld,
            "reason": words[appeal.reason],
        }
        for appeal in appeals
    ]


def erase_appeals(erasure: Erasure) -> None:
    own = Appeal.objects.filter(person__in=erasure.people)
    Note.objects.filter(id__in=own.values("text")).update(text="")

"""A note that was taken back, reworded or removed is the club's own after a restore."""

from frame.phrases import phrase
from gameplay.models import MoveNote
from ledger.revocations import Revocable, Values, by_scope


def _releases() -> dict[str, Values]:
    released = MoveNote.objects.exclude(release=None).values_list("id", "release")
    return by_scope(["all"], [("all", note, str(release)) for note, release in released])


def _withdraw(scope: str, newer: Values) -> int:
    notes = MoveNote.objects.filter(id__in=newer).exclude(release=None)
    return notes.update(published=False, release=None)


RELEASED_NOTES = Revocable(phrase("Notes on moves made private"), _releases, _withdraw)

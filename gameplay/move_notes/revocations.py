"""A note that was taken back, reworded or removed is the club's own after a restore."""

import hashlib

from clubs.models import Club
from frame.phrases import phrase
from gameplay.models import MoveNote
from ledger.revocations import Revocable, Values, by_scope


def _releases() -> dict[str, Values]:
    released = MoveNote.objects.exclude(release=None).values_list("club", "id", "release", "text")
    # An organizer's rewording keeps the release, so the text counts too.
    rows = [
        (club, note, hashlib.sha256(f"{release} {text}".encode()).hexdigest()[:32])
        for club, note, release, text in released
    ]
    return by_scope(Club.objects.values_list("id", flat=True), rows)


def _withdraw(scope: str, newer: Values) -> int:
    notes = MoveNote.objects.filter(id__in=newer).exclude(release=None)
    return notes.update(published=False, release=None)


RELEASED_NOTES = Revocable(phrase("Notes on moves made private"), _releases, _withdraw)

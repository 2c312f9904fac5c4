"""A command that changes more than its button names is shown first, and saved once accepted."""

import hashlib
from collections.abc import Sequence

from frame.phrases import Phrase, phrase

MOST_NOTES = 60


class PreviewRequired(Exception):
    """Nothing was saved. The same request, with `token` as accepted, saves it."""

    def __init__(self, decided: Sequence[Phrase], notes: Sequence[Phrase] = ()) -> None:
        super().__init__()
        self.decided, self.notes = decided, list(notes[:MOST_NOTES])
        if more := len(notes[MOST_NOTES:]):
            self.notes.append(phrase("Further changes of this kind: %(count)s", count=more))
        self.token = hashlib.sha256(repr(decided).encode()).hexdigest()[:16]

    @property
    def lines(self) -> list[Phrase]:
        return [*self.decided, *self.notes]


class Preview:
    """What one command has to tell its user before it may be saved."""

    def __init__(self) -> None:
        self._decided: list[Phrase] = []
        self._notes: list[Phrase] = []

    @property
    def is_needed(self) -> bool:
        return bool(self._decided)

    def ask(self, *lines: Phrase) -> None:
        """What the command decides. The user must accept exactly this."""
        self._decided += lines

    def note(self, *lines: Phrase) -> None:
        """What play elsewhere may still move. It is shown with the rest, and never goes stale."""
        self._notes += lines

    def require(self, accepted: str) -> None:
        if self.is_needed:
            required = PreviewRequired(self._decided, self._notes)
            if required.token != accepted:
                raise required

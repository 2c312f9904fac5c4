"""A change with consequences is shown first, and saved only once they are accepted."""

import hashlib
from collections.abc import Sequence

from frame.phrases import Phrase


class PreviewRequired(Exception):
    """Nothing was saved. The same request, with `token` as accepted, saves it."""

    def __init__(self, lines: Sequence[Phrase]) -> None:
        super().__init__()
        self.lines = lines
        self.token = hashlib.sha256(repr(lines).encode()).hexdigest()[:16]

"""Refusing a name that would be on a list twice, which is usually a slip."""

from collections import Counter
from collections.abc import Iterable, Sequence
from uuid import UUID

from frame.phrases import phrase
from frame.refusals import Refused

# A name, and the unit that tells its bearer from others.
Listed = tuple[str, UUID | None]


def refuse_namesakes(present: Iterable[Listed], new: Sequence[Listed]) -> None:
    counts = Counter([*present, *new])
    if twice := [each[0] for each in dict.fromkeys(new) if counts[each] > 1]:
        cause = phrase(
            "These names would be on the list twice: %(names)s. "
            "Take them out, or confirm that they are namesakes.",
            names=twice[:20],
        )
        raise Refused("namesakes", cause)

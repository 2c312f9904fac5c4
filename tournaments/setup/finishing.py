"""What the features above store when a tournament is finished, so that it stays as it was."""

from collections.abc import Callable
from uuid import UUID

# Each is given the tournament's id, inside the finishing transaction.
BEFORE_FINISH: list[Callable[[UUID], None]] = []


def before_finish(step: Callable[[UUID], None]) -> None:
    BEFORE_FINISH.append(step)

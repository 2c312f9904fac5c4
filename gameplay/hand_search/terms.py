"""What a match and its hands can be found by. A term is a number that stands for a few words."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from hashlib import blake2b
from typing import Any
from uuid import UUID

from gameplay.rules.verdicts import has_won

ANY_FOUL = "any"

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)

Score = Mapping[str, Any] | None


def term(club: UUID, *words: object) -> int:
    """Two that collide cost only time, since every hand that is found is checked."""
    digest = blake2b(" ".join(map(str, (club, *words))).encode(), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


def hand_terms(
    club: UUID,
    people: Sequence[UUID],
    outcome: str,
    winner: int | None,
    deltas: Sequence[int],
    score: Score,
    fouls: Sequence[str],
) -> Iterator[int]:
    patterns = patterns_of(score)
    for step in range(value_step(value_of(score, deltas)) + 1):
        yield term(club, "value", step)
    for code in [*fouls, ANY_FOUL] if fouls else ():
        yield term(club, "foul", code)
    for code in patterns:
        yield term(club, "pattern", code)
    for seat in winners_of(outcome, winner, deltas):
        yield term(club, "winner", people[seat])
        yield from (term(club, "winner", people[seat], code) for code in patterns)


def winners_of(outcome: str, winner: int | None, deltas: Sequence[int]) -> list[int]:
    return [seat for seat in range(len(deltas)) if has_won(seat, outcome, winner, deltas)]


def patterns_of(score: Score) -> Sequence[str]:
    return (score or {}).get("patterns", ())  # type: ignore[no-any-return]


def value_of(score: Score, deltas: Sequence[int]) -> int:
    """Where the hand has no value of its own, the most that one seat gained."""
    return max(int((score or {}).get("value", max(deltas, default=0))), 0)


def value_step(value: int) -> int:
    """It rises at 1, 4, 16 and so on. A hand has the term of each step up to its own."""
    return (value.bit_length() + 1) // 2


def microseconds(time: datetime) -> int:
    return (time - _EPOCH) // _MICROSECOND


def time_at(microseconds: int) -> datetime:
    return _EPOCH + microseconds * _MICROSECOND

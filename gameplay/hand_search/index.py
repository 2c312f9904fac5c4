"""Walking the terms: the matches that may hold a wanted hand, the latest first."""

from collections.abc import Iterator, Sequence
from datetime import datetime, time
from typing import NamedTuple
from uuid import UUID

from django.utils import timezone

from gameplay.hand_search.models import SearchTerm
from gameplay.hand_search.selection import Condition, Selection
from gameplay.hand_search.terms import microseconds
from ledger import sql

MATCHES_AT_ONCE = 24
# A term that this many matches have is common, however many more have it.
_COMMON = 1000
_END_OF_TIME = 2**62

_TABLE = SearchTerm._meta.db_table
_COUNT = f"SELECT count(*) FROM (SELECT 1 FROM {_TABLE} WHERE term = %s LIMIT %s) AS counted"
_WALK = f"""SELECT played, opened, stream FROM {_TABLE} AS walked
    WHERE term = %s AND value >= %s AND played >= %s AND (played, opened, stream) < (%s, %s, %s)
    {{others}} ORDER BY played DESC, opened DESC, stream DESC LIMIT %s"""
# A subquery that gives a value, so that neither database makes a join of it and walks another way.
_ALSO = f"""AND (SELECT max(value) FROM {_TABLE} AS other
    WHERE other.stream = walked.stream AND other.term IN ({{terms}})) >= %s """


class MatchKey(NamedTuple):
    """A match's place in the list."""

    played: int
    opened: int
    stream: UUID


def candidates(
    selection: Selection, before: MatchKey | None, at_once: int
) -> Iterator[list[MatchKey]]:
    """In short queries, along the rarest term, so that a page costs the same in any history."""
    walked, *others = sorted(selection.conditions(), key=_commonness)
    earliest, end = _bounds(selection)
    key = min(before or end, end)
    while batch := _batch(walked, others, earliest, key, at_once):
        yield batch
        if len(batch) < at_once:
            return
        key = batch[-1]


def is_met(*conditions: Condition) -> bool:
    """Whether any match meets them all. It walks along the first."""
    end = MatchKey(_END_OF_TIME, 0, UUID(int=0))
    return bool(_batch(conditions[0], conditions[1:], -_END_OF_TIME, end, most=1))


def _commonness(condition: Condition) -> int:
    counts: list[int] = [sql.run(_COUNT, each, _COMMON)[0][0] for each in condition.terms]
    return min(sum(counts), _COMMON)


def _bounds(selection: Selection) -> tuple[int, MatchKey]:
    first, last, zone = selection.first_day, selection.last_day, timezone.get_default_timezone()
    earliest = microseconds(datetime.combine(first, time.min, zone)) if first else -_END_OF_TIME
    latest = microseconds(datetime.combine(last, time.max, zone)) if last else _END_OF_TIME
    return earliest, MatchKey(latest, _END_OF_TIME, UUID(int=0))


def _batch(
    walked: Condition,
    others: Sequence[Condition],
    earliest: int,
    before: MatchKey,
    most: int = MATCHES_AT_ONCE,
) -> list[MatchKey]:
    also = "".join(_ALSO.format(terms=", ".join(["%s"] * len(each.terms))) for each in others)
    statement = _WALK.format(others=also)
    values = [value for each in others for value in (*each.terms, each.least)]
    found = {
        MatchKey(played, opened, UUID(str(stream)))
        for each in walked.terms
        for played, opened, stream in sql.run(
            statement, each, walked.least, earliest, *before, *values, most
        )
    }
    return sorted(found, reverse=True)[:most]

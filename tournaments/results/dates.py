"""The date of each round, and so each match's time of play. Pure."""

from collections.abc import Collection, Mapping
from datetime import date, datetime, time, tzinfo
from typing import NamedTuple

from frame.phrases import phrase
from frame.refusals import Refused

FIRST_YEAR, LAST_YEAR = 1950, 2200


class RoundDate(NamedTuple):
    number: int
    day: date
    # What `day` is unless the organizer corrects it.
    default: date
    # The time for a match that was not opened on `day`: after the rounds before it that day.
    start: datetime

    def time_of(self, opened: datetime) -> datetime:
        return opened if opened.astimezone(self.start.tzinfo).date() == self.day else self.start


class EventDays(NamedTuple):
    """As the organizer gave them, or else as its rounds were played. One day has no `last`."""

    first: date | None
    last: date | None
    has_begun: bool

    def include(self, day: date) -> bool:
        return self.first is not None and self.first <= day <= (self.last or self.first)


def event_days(first: date | None, last: date | None, rounds: Collection[RoundDate]) -> EventDays:
    if rounds and not first:
        first, last = min(each.day for each in rounds), max(each.day for each in rounds)
    return EventDays(first, None if last == first else last, bool(rounds))


def check_day(day: date | None) -> None:
    if day and not FIRST_YEAR <= day.year <= LAST_YEAR:
        cause = phrase(
            "A date must be between %(first)s and %(last)s.", first=FIRST_YEAR, last=LAST_YEAR
        )
        raise Refused("bad_days", cause)


def round_dates(
    first_day: date | None,
    last_day: date | None,
    corrected: Mapping[int, date],
    opened: Mapping[int, tuple[datetime, datetime]],
    zone: tzinfo,
) -> dict[int, RoundDate]:
    """`opened` has, by round, when its first and its last match were opened.

    A round that was published during the event, or of an event with no date, keeps that day.
    Any other takes the day of the round before if that is one of the event's, or else its first.
    """
    found: dict[int, RoundDate] = {}
    latest = None
    for number, (first, last) in sorted(opened.items()):
        default = first.astimezone(zone).date()
        if first_day:
            days = [default, *([latest.date()] if latest else [])]
            during = (day for day in days if first_day <= day <= (last_day or first_day))
            default = next(during, first_day)
        day = corrected.get(number, default)
        start = latest if latest and latest.date() == day else datetime.combine(day, time.min, zone)
        found[number] = RoundDate(number, day, default, start)
        latest = max(found[number].time_of(each) for each in (first, last)).astimezone(zone)
    return found

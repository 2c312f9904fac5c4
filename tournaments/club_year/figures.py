"""Counting a year. Pure."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import NamedTuple
from uuid import UUID

from clubs.names.pinyin import plain, sort_key
from frame.phrases import Phrase, phrase
from tournaments.domain.age_bands import AGE_BANDS, band_of

SEXES = {"male": phrase("Male"), "female": phrase("Female"), "unknown": phrase("Not known")}


class Event(NamedTuple):
    id: UUID
    title: str
    game: str
    # The first on which it was played in this year.
    day: date
    # Each player's unit, by the id that stands for them.
    players: dict[UUID, str]
    is_by_standings: bool = False

    @property
    def units(self) -> int:
        return len({plain(unit) for unit in self.players.values() if unit})


class Evening(NamedTuple):
    day: date
    people: set[UUID]


class Particulars(NamedTuple):
    """Of somebody who was erased, only the stand-in for a name is left."""

    name: str
    unit: str = ""
    sex: str = ""
    birth_year: int | None = None


class Player(NamedTuple):
    person: UUID
    name: str
    unit: str
    sex: str
    age_band: str
    at_events: int
    at_nights: int


class Tally(NamedTuple):
    unit: str
    players: int
    at_events: int
    at_nights: int
    # With every key of `SEXES` and of `AGE_BANDS`, in their order.
    sexes: dict[str, int]
    age_bands: dict[str, int]

    @property
    def attendances(self) -> int:
        return self.at_events + self.at_nights


class Month(NamedTuple):
    first_day: date
    events: int
    nights: int
    attendances: int


class Year(NamedTuple):
    year: int
    # Each of these has the earliest first.
    events: list[Event]
    nights: list[Evening]
    months: list[Month]
    # The largest unit first, and last those who have none.
    units: list[Tally]
    total: Tally
    players: list[Player]

    @property
    def named_units(self) -> int:
        return sum(bool(each.unit) for each in self.units)


def count_year(
    year: int,
    events: Iterable[Event],
    nights: Iterable[Evening],
    people: Mapping[UUID, Particulars],
) -> Year:
    """Each player counts once: under the unit that they last played for, or else their own."""
    held = sorted(events, key=lambda each: (each.day, each.title, each.id))
    evenings = sorted(nights, key=lambda each: each.day)
    at_events = Counter(person for each in held for person in each.players)
    at_nights = Counter(person for each in evenings for person in each.people)
    played_for = {person: unit for each in held for person, unit in each.players.items() if unit}
    by_unit: dict[str, list[Player]] = defaultdict(list)
    for person in sorted(at_events | at_nights, key=lambda p: (sort_key(people[p].name, ""), p)):
        name, own_unit, sex, born = people[person]
        unit = played_for.get(person, own_unit)
        band = band_of(year - born if born else None)
        counts = at_events[person], at_nights[person]
        by_unit[plain(unit)].append(Player(person, name, unit, sex or "unknown", band, *counts))
    groups = sorted(
        by_unit.values(), key=lambda g: (not g[0].unit, -len(g), sort_key(g[0].unit, ""))
    )
    players = [each for group in groups for each in group]
    units = [_tally(group[0].unit, group) for group in groups]
    months = [_month(date(year, month, 1), held, evenings) for month in range(1, 13)]
    return Year(year, held, evenings, months, units, _tally("", players), players)


def _tally(unit: str, players: Sequence[Player]) -> Tally:
    return Tally(
        unit,
        len(players),
        sum(each.at_events for each in players),
        sum(each.at_nights for each in players),
        _counted(SEXES, (each.sex for each in players)),
        _counted(AGE_BANDS, (each.age_band for each in players)),
    )


def _counted(kinds: Mapping[str, Phrase], found: Iterable[str]) -> dict[str, int]:
    return {**dict.fromkeys(kinds, 0), **Counter(found)}


def _month(first_day: date, events: Sequence[Event], nights: Sequence[Evening]) -> Month:
    at_events = [len(each.players) for each in events if each.day.month == first_day.month]
    at_nights = [len(each.people) for each in nights if each.day.month == first_day.month]
    return Month(first_day, len(at_events), len(at_nights), sum(at_events) + sum(at_nights))

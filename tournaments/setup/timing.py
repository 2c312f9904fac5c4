"""How long an event takes, and when each part of it begins. Pure. Times are in minutes."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from frame.phrases import Phrase, phrase
from gameplay.rules.registry import game_named
from tournaments.domain.regulations import Regulations
from tournaments.draws.field import table_sizes
from tournaments.formats.registry import format_class
from tournaments.formats.stage_names import stage_name
from tournaments.setup.staffing import PAPER, Crew

HOUR = 60
MEAL_MINUTES = 60
# Up to this many players need no speeches, and beyond the next they take longer to find a seat.
SMALL_FIELD, LARGE_FIELD = 24, 128
_CHECKED_IN_A_MINUTE = 2


class Hours(NamedTuple):
    """Those of each day. `start` counts from midnight."""

    start: int
    minutes: int
    days: int = 1

    @property
    def end(self) -> int:
        return self.start + self.minutes


class Slot(NamedTuple):
    # From 1.
    day: int
    start: int
    end: int
    # check_in, opening, round, meal, results or ceremony.
    kind: str
    name: Phrase


class TimedRound(NamedTuple):
    name: Phrase
    minutes: int
    # Until whatever comes next can begin.
    pause: int


class _Meal(NamedTuple):
    name: Phrase
    time: int

    def is_within(self, hours: Hours) -> bool:
        return hours.start <= self.time - HOUR and hours.end >= self.time + 1.5 * HOUR


_MEALS = (_Meal(phrase("Lunch"), 12 * HOUR), _Meal(phrase("Supper"), 18 * HOUR))


def in_fives(minutes: float) -> int:
    return 5 * ceil(minutes / 5)


def tables_for(rules: Regulations, players: int) -> list[int]:
    """The size of each table in the first round."""
    size = min(rules.table_size, players)
    return table_sizes(players, size, rules.may_be_short(rules.stages[0]))


def rounds_of(rules: Regulations, players: int, crew: Crew) -> list[TimedRound]:
    pace = game_named(rules.game).minutes_a_hand
    minutes = rules.minutes or in_fives(pace * (rules.hands or 0))
    rounds: list[TimedRound] = []
    for number, stage in enumerate(rules.stages):
        players = min(players, stage.players or players)
        kind = format_class(stage)
        count = kind.rounds_for(rules, number, players)
        for own in range(1, count + 1):
            name = phrase("Round %(number)s", number=len(rounds) + 1)
            if number:
                name = phrase("%(round)s (%(stage)s)", round=name, stage=stage_name(rules, number))
            waits = kind.needs_results or own == count
            pause = _pause(players, len(tables_for(rules, players)), crew, minutes, waits)
            rounds.append(TimedRound(name, minutes, pause))
    return rounds


def minutes_needed(rules: Regulations, players: int, crew: Crew) -> int:
    """From the check-in to the prizes, without meals."""
    play = sum(each.minutes + each.pause for each in rounds_of(rules, players, crew))
    return _check_in(players, crew) + _opening(players) + play + _ceremony(players)


def timetable_for(rules: Regulations, players: int, crew: Crew, hours: Hours) -> list[Slot] | None:
    """None if it does not fit."""
    slots = list(_slots(rounds_of(rules, players, crew), players, crew, hours))
    fits = all(each.day <= hours.days and each.end <= hours.end for each in slots)
    return slots if fits else None


def _slots(rounds: list[TimedRound], players: int, crew: Crew, hours: Hours) -> Iterator[Slot]:
    seated = hours.start + _check_in(players, crew)
    day, now, pause = 1, seated + _opening(players), 0
    yield Slot(day, hours.start, seated, "check_in", phrase("Players check in"))
    yield Slot(day, seated, now, "opening", phrase("Opening and draw"))
    meals = [each for each in _MEALS if each.is_within(hours)]
    to_eat = list(meals)
    for number, each in enumerate(rounds, 1):
        # A meal comes before the round that would mostly be played after its time.
        is_hungry = bool(to_eat) and now + pause + each.minutes / 2 > to_eat[0].time + 15
        start = now + (max(pause, MEAL_MINUTES) if is_hungry else pause)
        after = each.pause + (_ceremony(players) if number == len(rounds) else 0)
        if number > 1 and start + each.minutes + after > hours.end:
            day, start, to_eat = day + 1, hours.start, list(meals)
        elif is_hungry:
            yield Slot(day, now, start, "meal", to_eat.pop(0).name)
        now, pause = start + each.minutes, each.pause
        yield Slot(day, start, now, "round", each.name)
    now += pause
    yield Slot(day, now - pause, now, "results", phrase("Results are checked"))
    yield Slot(day, now, now + _ceremony(players), "ceremony", phrase("Prize-giving"))


def _check_in(players: int, crew: Crew) -> int:
    least = 10 if players <= SMALL_FIELD else 20 if players <= LARGE_FIELD else 40
    return max(least, in_fives(players / (_CHECKED_IN_A_MINUTE * crew.people)))


def _opening(players: int) -> int:
    return 5 if players <= SMALL_FIELD else 15


def _ceremony(players: int) -> int:
    return 10 if players <= SMALL_FIELD else 20


def _pause(players: int, tables: int, crew: Crew, minutes: int, waits: bool) -> int:
    """`waits` if what follows needs this round's results. Otherwise they are typed during play."""
    rest = 10 if players <= LARGE_FIELD else 15
    typing = tables / crew.people if crew.depth == PAPER else 0
    if not waits:
        return max(rest, in_fives(typing - minutes))
    return rest + in_fives(max(typing, 5 if players > SMALL_FIELD else 0))

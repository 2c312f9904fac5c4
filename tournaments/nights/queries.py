"""Reading a club night: who is here, who is playing, and how the evening stands."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from django.db.models import Case, Count, QuerySet, Value, When
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone

from clubs.access.permissions import May
from clubs.aliases import aliases_of
from clubs.models import Person, Profile
from clubs.names.spelling import are_shared
from clubs.queries import club_for
from gameplay.matches.competition import TableAtNight
from gameplay.models import Match
from gameplay.rules.protocol import Game
from gameplay.rules.registry import GAMES
from scoring.official import SeatResult, official_result
from scoring.placement import usual_scale
from scoring.seasons.leaderboard import leaderboard
from scoring.tallies import Tally
from tournaments.nights.models import Attendance, Night, NightTable
from tournaments.nights.seating import sizes_for

# After so long, a night that nobody ended takes no more tables: they would count under its day.
LONGEST_HOURS = 18


class Attendee(NamedTuple):
    id: UUID
    # A namesake's has their member's number after it.
    name: str
    is_here: bool


class Table(NamedTuple):
    match: Match
    draw: int
    number: int
    players: list[Attendee]

    @property
    def is_playing(self) -> bool:
        match = self.match
        return not (match.confirmed or (match.has_its_hands and match.hands == match.scored_hands))

    @property
    def scores(self) -> list[tuple[Attendee, int]]:
        return list(zip(self.players, self.match.totals, strict=True))


class RankedAttendee(NamedTuple):
    rank: int | None
    person: Attendee
    tally: Tally


@dataclass
class Evening:
    """A night as it stands. Everybody goes by the id that stands for them after any merge."""

    night: Night
    # In the order in which they came.
    people: list[Attendee]
    # In the order of the draws, and then of their numbers.
    tables: list[Table]

    @property
    def game(self) -> Game:
        return GAMES[self.night.game]

    @property
    def day(self) -> date:
        return timezone.localdate(self.night.started)

    @property
    def is_overdue(self) -> bool:
        age = timezone.now() - self.night.started
        return not self.night.ended and age > timedelta(hours=LONGEST_HOURS)

    @property
    def here(self) -> list[Attendee]:
        return [each for each in self.people if each.is_here]

    @property
    def playing(self) -> list[Table]:
        return sorted((t for t in self.tables if t.is_playing), key=lambda table: table.number)

    @property
    def finished(self) -> list[Table]:
        return [table for table in self.tables if not table.is_playing]

    @property
    def free(self) -> list[Attendee]:
        seated = {each.id for table in self.playing for each in table.players}
        return [each for each in self.here if each.id not in seated]

    @property
    def next_sizes(self) -> list[int]:
        """Of the tables that a draw would make now."""
        return sizes_for(len(self.free), self.night.table_size, self.game.seats)

    @property
    def left_over(self) -> int:
        return len(self.free) - sum(self.next_sizes)

    @property
    def last_drawn(self) -> list[Table]:
        return [table for table in self.tables if table.draw == self.tables[-1].draw]

    @property
    def may_take_draw_back(self) -> bool:
        return bool(self.tables) and not any(table.match.hands for table in self.last_drawn)

    @cached_property
    def ranking(self) -> list[RankedAttendee]:
        """By hand points, which sitting out or coming late neither adds to nor takes from."""
        results: defaultdict[Attendee, list[SeatResult]] = defaultdict(list)
        for table in self.finished:
            size = len(table.players)
            seats = official_result(table.match.totals, [None] * size, usual_scale(size))
            for player, result in zip(table.players, seats, strict=True):
                results[player].append(result)
        players = list(results)
        rows = leaderboard(list(results.values()), "hand_points", least_matches=1)
        return [RankedAttendee(rank, players[entry], tally) for entry, rank, tally in rows]


def night_for(actor: str, night_id: UUID, permission: May = May.SEE_CLUB) -> Night:
    night = get_object_or_404(Night, id=night_id)
    club_for(actor, night.club, permission)
    return night


def open_night(club: UUID) -> Night | None:
    return Night.objects.filter(club=club, ended=False).first()


def nights_of(club: UUID) -> QuerySet[Night]:
    """The latest first, each with how many `came`."""
    merged = (
        When(attendance__person=person, then=Value(kept))
        for person, kept in aliases_of(club).items()
    )
    came = Count(Case(*merged, default="attendance__person"), distinct=True)
    nights = Night.objects.filter(club=club).annotate(came=came)
    return nights.order_by("-started", "id")


def read_evening(night_id: UUID) -> Evening:
    return evening_of(get_object_or_404(Night, id=night_id))


def evening_of(night: Night) -> Evening:
    aliases, drawn = aliases_of(night.club), NightTable.objects.filter(night=night)
    matches = Match.objects.filter(stream__in=drawn.values("match")).in_bulk()
    is_here: dict[UUID, bool] = {}
    for row in Attendance.objects.filter(night=night).order_by("id"):
        is_here[aliases[row.person]] = is_here.get(aliases[row.person]) or not row.has_left
    for match in matches.values():
        for person in match.people:
            is_here.setdefault(aliases[person], False)
    stored = Person.objects.in_bulk(is_here)
    numbers = dict(Profile.objects.filter(person__in=is_here).values_list("person", "number"))
    shared = are_shared([stored[person].name for person in is_here])
    people = {}
    for (person, has_stayed), is_shared in zip(is_here.items(), shared, strict=True):
        number = f"({numbers[person]})" if is_shared and numbers.get(person) else ""
        name, is_erased = stored[person].name, stored[person].erased
        people[person] = Attendee(person, name + number, has_stayed and not is_erased)
    tables = [
        Table(found, row.draw, row.number, [people[aliases[each]] for each in found.people])
        for row in drawn.order_by("draw", "number")
        if (found := matches.get(row.match))
    ]
    return Evening(night, list(people.values()), tables)


def table_at_night(match: UUID) -> TableAtNight | None:
    row = NightTable.objects.filter(match=match).first()
    return TableAtNight(reverse("night", args=[row.night_id]), row.number) if row else None

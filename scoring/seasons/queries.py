"""A season's leaderboard and attendance, worked out on reading."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from django.utils import timezone

from clubs.aliases import aliases_of
from clubs.models import Membership, Person
from clubs.queries import profiles_of
from scoring.ratings.models import PlayerResult
from scoring.seasons.leaderboard import leaderboard, mean_of
from scoring.seasons.models import Season
from scoring.tallies import Sheet, Tally

_NOT_LISTED = -1


class Member(NamedTuple):
    person: Person
    number: str
    unit: str


class SeasonRow(NamedTuple):
    rank: int | None
    member: Member
    tally: Tally
    mean: Fraction


class AttendanceRow(NamedTuple):
    member: Member
    # The matches played on each day.
    days: Counter[date]

    @property
    def matches(self) -> int:
        return self.days.total()

    @property
    def last_day(self) -> date:
        return max(self.days)


@dataclass
class SeasonStandings:
    season: Season

    @cached_property
    def leaders(self) -> list[SeasonRow]:
        """Friendly tables and a filler's seat count for attendance, but not here."""
        members = list(self._members.values())
        entry_of = {person: entry for entry, person in enumerate(self._members)}
        tables = defaultdict(list)
        for seat in self._seats:
            entry = entry_of.get(seat.person, _NOT_LISTED) if seat.rated else _NOT_LISTED
            tables[seat.stream].append((entry, seat.total))
        sheets = (Sheet(*zip(*table, strict=True)) for table in tables.values())
        least = self.season.least_matches
        rows = leaderboard(entry_of.values(), sheets, self.season.ranked_by, least)
        return [
            SeasonRow(rank, members[entry], tally, mean_of(tally)) for entry, rank, tally in rows
        ]

    @cached_property
    def attendance(self) -> list[AttendanceRow]:
        """Those who came on the most days first."""
        days: defaultdict[UUID, Counter[date]] = defaultdict(Counter)
        zone = timezone.get_default_timezone()
        for seat in self._seats:
            days[seat.person][seat.played_at.astimezone(zone).date()] += 1
        rows = (
            AttendanceRow(each, days[id_]) for id_, each in self._members.items() if id_ in days
        )
        return sorted(rows, key=lambda row: -len(row.days))

    @cached_property
    def days(self) -> list[date]:
        return sorted({day for row in self.attendance for day in row.days})

    @cached_property
    def _seats(self) -> list[PlayerResult]:
        season = self.season
        results = PlayerResult.objects.filter(club=season.club, game=season.game)
        results = results.filter(played_at__date__range=(season.first_day, season.last_day))
        if not season.with_tournaments:
            results = results.filter(tournament=None)
        return list(results.only("person", "total", "rated", "played_at"))

    @cached_property
    def _members(self) -> dict[UUID, Member]:
        """Also those who have left since, or been erased: a past season keeps its ranks."""
        club = self.season.club
        profiles, merged = profiles_of(club), aliases_of(club)
        members = {}
        memberships = Membership.objects.filter(stream=club).select_related("person")
        for each in memberships.order_by("number"):
            if each.person_id not in merged:
                profile = profiles.get(each.person_id)
                details = (profile.number, profile.unit) if profile else ("", "")
                members[each.person_id] = Member(each.person, *details)
        return members

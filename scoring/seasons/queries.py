"""A season's leaderboard and attendance, worked out on reading."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from django.utils import timezone

from scoring.ratings.models import PlayerResult
from scoring.ratings.queries import ListedMember, listed_members
from scoring.seasons.leaderboard import leaderboard, mean_of
from scoring.seasons.models import Season
from scoring.tallies import Tally


class SeasonRow(NamedTuple):
    rank: int | None
    member: ListedMember
    tally: Tally
    mean: Fraction


class AttendanceRow(NamedTuple):
    member: ListedMember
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
        """A filler's seat counts for attendance, but not here."""
        members, results = list(self._members.values()), defaultdict(list)
        for seat in self._seats:
            if not seat.filler:
                results[seat.person].append(seat.official)
        by_member = [results[person] for person in self._members]
        rows = leaderboard(by_member, self.season.ranked_by, self.season.least_matches)
        return [
            SeasonRow(rank, members[entry], tally, mean_of(tally)) for entry, rank, tally in rows
        ]

    @cached_property
    def attendance(self) -> list[AttendanceRow]:
        """Those who came on the most days first."""
        days: defaultdict[UUID, Counter[date]] = defaultdict(Counter)
        zone = timezone.get_default_timezone()
        for seat in self._seats:
            if seat.present:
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
        return list(results)

    @cached_property
    def _members(self) -> dict[UUID, ListedMember]:
        """Also those who have left since: a past season keeps its ranks."""
        return listed_members(self.season.club)

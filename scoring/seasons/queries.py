"""A season's leaderboard and attendance, worked out on reading."""

from collections import Counter, defaultdict
from collections.abc import Sequence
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
    _seats: list[PlayerResult]
    # Also those who have left since: a past season keeps its ranks.
    _members: dict[UUID, ListedMember]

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


def standings_of(season: Season) -> SeasonStandings:
    return standings_in(season.club, [season])[0]


def standings_in(club: UUID, seasons: Sequence[Season]) -> list[SeasonStandings]:
    """In the same few queries for any number of seasons."""
    if not seasons:
        return []
    days = min(each.first_day for each in seasons), max(each.last_day for each in seasons)
    results = PlayerResult.objects.filter(
        club=club, game__in={each.game for each in seasons}, played_at__date__range=days
    )
    zone = timezone.get_default_timezone()
    dated = [(seat.played_at.astimezone(zone).date(), seat) for seat in results]
    members = listed_members(club)

    def seats_in(season: Season) -> list[PlayerResult]:
        return [
            seat
            for day, seat in dated
            if seat.game == season.game
            and season.first_day <= day <= season.last_day
            and (season.with_tournaments or not seat.tournament)
        ]

    return [SeasonStandings(season, seats_in(season), members) for season in seasons]

"""A season's leaderboard and attendance, worked out on reading."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from clubs.access import permissions
from clubs.access.permissions import May
from clubs.aliases import aliases_of
from clubs.models import Membership, Person
from clubs.queries import profiles_of
from scoring.ratings.models import Outing
from scoring.seasons.leaderboard import leaderboard, mean_of
from scoring.seasons.models import Season
from scoring.tallies import Sheet, Tally

_NOT_LISTED = -1


class Member(NamedTuple):
    person: Person
    number: str
    unit: str


class Leader(NamedTuple):
    rank: int | None
    member: Member
    tally: Tally
    mean: Fraction


class Attendance(NamedTuple):
    member: Member
    # The matches played on each day.
    days: Counter[date]

    @property
    def matches(self) -> int:
        return self.days.total()

    @property
    def last_day(self) -> date:
        return max(self.days)


class _Seat(NamedTuple):
    stream: UUID
    person: UUID
    total: int
    rated: bool
    played_at: datetime


def seasons_of(club: UUID) -> QuerySet[Season]:
    return Season.objects.filter(club=club).order_by("-last_day", "-first_day", "name")


def season_for(actor: str, season_id: UUID, permission: May = May.SEE_CLUB) -> Season:
    season = get_object_or_404(Season, id=season_id)
    permissions.require(actor, permission, season.club)
    return season


@dataclass
class Results:
    season: Season

    @cached_property
    def leaders(self) -> list[Leader]:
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
        return [Leader(rank, members[entry], tally, mean_of(tally)) for entry, rank, tally in rows]

    @cached_property
    def attendance(self) -> list[Attendance]:
        """Those who came on the most days first."""
        days: defaultdict[UUID, Counter[date]] = defaultdict(Counter)
        zone = timezone.get_default_timezone()
        for seat in self._seats:
            days[seat.person][seat.played_at.astimezone(zone).date()] += 1
        rows = (Attendance(each, days[id_]) for id_, each in self._members.items() if id_ in days)
        return sorted(rows, key=lambda row: -len(row.days))

    @cached_property
    def days(self) -> list[date]:
        return sorted({day for row in self.attendance for day in row.days})

    @cached_property
    def _seats(self) -> list[_Seat]:
        season = self.season
        outings = Outing.objects.filter(
            club=season.club,
            game=season.game,
            played_at__gte=_midnight(season.first_day),
            played_at__lt=_midnight(season.last_day + timedelta(days=1)),
        )
        if not season.with_tournaments:
            outings = outings.filter(tournament=None)
        return [_Seat(*values) for values in outings.values_list(*_Seat._fields)]

    @cached_property
    def _members(self) -> dict[UUID, Member]:
        """Also those who have left since, or been erased: a past season keeps its ranks."""
        club = self.season.club
        profiles, merged = profiles_of(club), aliases_of(club)
        members = {}
        for each in (
            Membership.objects.filter(stream=club).select_related("person").order_by("number")
        ):
            if each.person_id not in merged:
                profile = profiles.get(each.person_id)
                details = (profile.number, profile.unit) if profile else ("", "")
                members[each.person_id] = Member(each.person, *details)
        return members


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time.min, timezone.get_default_timezone())

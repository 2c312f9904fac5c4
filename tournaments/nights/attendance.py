"""Who came to a club's nights: for its year's figures, and for a person's own data."""

from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple
from uuid import UUID

from django.utils import timezone

from clubs.aliases import aliases_of
from tournaments.nights.models import Attendance, Night


class HeldNight(NamedTuple):
    id: UUID
    # By the installation's clock, when it began.
    day: date
    game: str
    # Members and guests, each under the id that stands for them after any merge.
    people: set[UUID]


def nights_between(club: UUID, first_day: date, last_day: date) -> list[HeldNight]:
    """Those that somebody came to, the earliest first. Both days count."""
    nights = Night.objects.filter(club=club, started__date__range=(first_day, last_day))
    held = {
        night.id: HeldNight(night.id, timezone.localdate(night.started), night.game, set())
        for night in nights.order_by("started")
    }
    aliases = aliases_of(club)
    for night, person in Attendance.objects.filter(night__in=held).values_list("night", "person"):
        held[night].people.add(aliases[person])
    return [night for night in held.values() if night.people]


def export_attendance(club: UUID, people: Sequence[UUID]) -> list[dict[str, Any]]:
    nights = Night.objects.filter(club=club, attendance__person__in=people).distinct()
    return [
        {"night": night.id, "day": timezone.localdate(night.started)}
        for night in nights.order_by("started")
    ]

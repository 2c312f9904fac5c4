from fractions import Fraction
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from clubs.access import permissions
from clubs.access.permissions import May
from clubs.aliases import aliases_of
from clubs.models import Person
from tournaments.past_events.models import PastEvent


class Standing(NamedTuple):
    number: int
    rank: int
    # The id that the row holds, and the name that stands for it after any merge.
    person: UUID
    name: str
    unit: str
    points: Fraction | None


def past_events_of(club: UUID) -> QuerySet[PastEvent]:
    """The latest first."""
    return PastEvent.objects.filter(club=club, removed=False).order_by("-day", "id")


def past_event_to_read(actor: str, event_id: UUID) -> PastEvent:
    event = get_object_or_404(PastEvent, id=event_id, removed=False)
    permissions.require_reader(actor, event.club, event.public)
    return event


def past_event_to_change(actor: str, event_id: UUID) -> PastEvent:
    event = get_object_or_404(PastEvent, id=event_id, removed=False)
    permissions.require(actor, May.ORGANIZE, event.club)
    return event


def standings_in(event: PastEvent) -> list[Standing]:
    places, aliases = list(event.places.order_by("number")), aliases_of(event.club)
    people = Person.objects.filter(id__in={aliases[each.person_id] for each in places})
    names = dict(people.values_list("id", "name"))
    return [
        Standing(
            each.number,
            each.rank,
            each.person_id,
            names[aliases[each.person_id]],
            each.unit,
            None if each.points is None else Fraction(each.points),
        )
        for each in places
    ]

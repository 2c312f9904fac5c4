"""What past events hold about a person: for exporting, erasing and merging."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from clubs.hooks import FreeText, texts_in
from frame.phrases import phrase
from frame.refusals import Refused
from tournaments.past_events.models import FinalPlace
from tournaments.past_events.queries import past_events_of


def people_in_past_events(club: UUID) -> Iterable[UUID]:
    return _places_in(club).values_list("person", flat=True)


def export_places(club: UUID, people: Sequence[UUID]) -> list[dict[str, Any]]:
    places = _places_in(club).filter(person__in=people).select_related("event")
    return [
        {"event": each.event.id, "title": each.event.title, "day": each.event.day}
        | {"rank": each.rank, "unit": each.unit, "points": each.points}
        for each in places.order_by("event__day", "event")
    ]


def refuse_rivals(club: UUID, kept: Sequence[UUID], duplicate: Sequence[UUID]) -> None:
    with_kept = past_events_of(club).filter(places__person__in=kept)
    if shared := with_kept.filter(places__person__in=duplicate).first():
        cause = phrase(
            "Both have a place in “%(title)s”. If that is a mistake, correct its standings first.",
            title=shared.title,
        )
        raise Refused("rivals", cause)


def texts_of_past_events(club: UUID) -> Iterator[FreeText]:
    yield from texts_in(past_events_of(club), "title", phrase("A tournament's name"))
    units = _places_in(club).exclude(unit="").order_by("event", "number")
    first_rows: dict[tuple[UUID, str, str], int] = {}
    for event, title, name, number in units.values_list("event", "event__title", "unit", "number"):
        first_rows.setdefault((event, title, name), number)
    for (event, title, name), number in first_rows.items():
        where = phrase("A unit in “%(title)s”", title=title)
        save = partial(_rename_unit, event, name)
        yield FreeText(f"past unit {event} {number}", where, name, save, is_unit=True)


def _rename_unit(event: UUID, old: str, new: str) -> None:
    FinalPlace.objects.filter(event=event, unit=old).update(unit=new)


def _places_in(club: UUID) -> QuerySet[FinalPlace]:
    return FinalPlace.objects.filter(event__club=club)

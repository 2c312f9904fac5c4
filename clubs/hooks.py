"""Hooks by which other apps take part in erasing, exporting and merging people."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import QuerySet


@dataclass(frozen=True)
class Erasure:
    """One person who is being erased from one club, under each of their ids."""

    club: UUID
    people: Sequence[UUID]
    # Gives a text back without their name and phone.
    scrub: Callable[[str], str]

    def scrub_rows(self, rows: QuerySet[Any], *fields: str) -> None:
        for field in fields:
            for pk, text in rows.values_list("pk", field):
                if (scrubbed := self.scrub(text)) != text:
                    rows.filter(pk=pk).update(**{field: scrubbed})


# Runs inside the erasing transaction, while the name is still stored.
Eraser = Callable[[Erasure], None]
# Given a club and one person's ids, their data as plain values for JSON.
Exporter = Callable[[UUID, Sequence[UUID]], Any]
# Given a club and the ids of two people, it raises `Refused` if they can't be one.
MergeGuard = Callable[[UUID, Sequence[UUID], Sequence[UUID]], None]
# Given a club, the ids of those who played or signed up there, members or not.
GuestFinder = Callable[[UUID], Iterable[UUID]]

ERASERS: list[Eraser] = []
EXPORTERS: dict[str, Exporter] = {}
MERGE_GUARDS: list[MergeGuard] = []
GUEST_FINDERS: list[GuestFinder] = []


def register_eraser(eraser: Eraser) -> None:
    ERASERS.append(eraser)


def register_exporter(section: str, exporter: Exporter) -> None:
    EXPORTERS[section] = exporter


def register_merge_guard(guard: MergeGuard) -> None:
    MERGE_GUARDS.append(guard)


def register_guest_finder(finder: GuestFinder) -> None:
    GUEST_FINDERS.append(finder)

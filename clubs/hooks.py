"""Hooks by which other apps take part in erasing, exporting and merging people, and closing."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any
from uuid import NAMESPACE_OID, UUID, uuid5

from django.db.models import QuerySet

from frame.phrases import Phrase


@dataclass(frozen=True)
class Erasure:
    """One person who is being erased from one club, under each of their ids."""

    club: UUID
    people: Sequence[UUID]


@dataclass(frozen=True)
class FreeText:
    """One stored text that somebody typed, and that so may mention anybody."""

    # Which row and field it is. The same in every backup.
    place: str
    where: Phrase
    text: str
    save: Callable[[str], object]
    # It is one of another person's details.
    is_anothers: bool = False
    # It names a unit, which is more often a place than a person.
    is_unit: bool = False
    # It is about a match or a tournament that the person who is being erased took part in.
    is_of_their_play: bool = False
    # The same, from a finder that is not told who that is: those who sat at its table.
    players: Sequence[UUID] = ()

    @property
    def id(self) -> UUID:
        return uuid5(NAMESPACE_OID, self.place)


def texts_in(rows: QuerySet[Any], field: str, where: Phrase) -> Iterator[FreeText]:
    def save(pk: object, text: str) -> None:
        rows.filter(pk=pk).update(**{field: text})

    for pk, text in rows.order_by("pk").values_list("pk", field):
        yield FreeText(f"{rows.model._meta.db_table} {pk} {field}", where, text, partial(save, pk))


# Runs inside the erasing transaction, while the name is still stored.
Eraser = Callable[[Erasure], None]
# Given a club and one person's ids, their data as plain values for JSON.
Exporter = Callable[[UUID, Sequence[UUID]], Any]
# Given a club and the ids of two people, it raises `Refused` if they can't be one.
MergeGuard = Callable[[UUID, Sequence[UUID], Sequence[UUID]], None]
# Given a club, the ids of those who played or signed up there, members or not.
GuestFinder = Callable[[UUID], Iterable[UUID]]
# Given a club and a person, the ids under which they surely signed up, and which are not merged.
SignUpFinder = Callable[[UUID, UUID], Iterable[UUID]]
# Given a club, its texts.
TextFinder = Callable[[UUID], Iterable[FreeText]]
# Given a club that has been closed, it stops what would go on there by itself.
Closer = Callable[[UUID], None]

CLOSERS: list[Closer] = []
ERASERS: list[Eraser] = []
EXPORTERS: dict[str, Exporter] = {}
MERGE_GUARDS: list[MergeGuard] = []
GUEST_FINDERS: list[GuestFinder] = []
ONLINE_GUEST_FINDERS: list[GuestFinder] = []
SIGN_UP_FINDERS: list[SignUpFinder] = []
TEXT_FINDERS: list[TextFinder] = []


def register_eraser(eraser: Eraser) -> None:
    ERASERS.append(eraser)


def register_exporter(section: str, exporter: Exporter) -> None:
    EXPORTERS[section] = exporter


def register_merge_guard(guard: MergeGuard) -> None:
    MERGE_GUARDS.append(guard)


def register_guest_finder(finder: GuestFinder) -> None:
    GUEST_FINDERS.append(finder)


def register_online_guest_finder(finder: GuestFinder) -> None:
    """For those who only typed a name at an online table. No other name is matched with theirs."""
    ONLINE_GUEST_FINDERS.append(finder)


def register_sign_up_finder(finder: SignUpFinder) -> None:
    SIGN_UP_FINDERS.append(finder)


def register_text_finder(finder: TextFinder) -> None:
    TEXT_FINDERS.append(finder)


def register_closer(closer: Closer) -> None:
    CLOSERS.append(closer)

"""What tournaments hold about a person: for exporting, erasing and merging members."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, count
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from clubs.hooks import Erasure, FreeText, texts_in
from clubs.models import LONGEST_TITLE
from frame.phrases import phrase
from frame.refusals import Refused
from gameplay.links.models import Link
from gameplay.matches.personal_data import matches_of
from ledger.models import Note
from ledger.notes import words_of
from tournaments import queries
from tournaments.entries.commands import FILLER_NAMES
from tournaments.entries.models import SignUpDetails
from tournaments.models import (
    Applicant,
    Entry,
    Penalty,
    SealedName,
    Substitute,
    Title,
    Tournament,
    Unit,
)


def people_in_tournaments(club: UUID) -> Iterator[UUID]:
    for model in (Entry, Applicant, Substitute):
        rows = model.objects.filter(stream__in=_held_by(club)).exclude(
            person__name__in=FILLER_NAMES
        )
        yield from rows.values_list("person", flat=True)


def export_entries(club: UUID, people: Sequence[UUID]) -> list[dict[str, Any]]:
    entries = Entry.objects.filter(stream__in=_held_by(club), person__in=people)
    given = Penalty.objects.filter(stream__in=entries.values("stream")).order_by("seq")
    own = {(entry.stream, entry.number) for entry in entries}
    penalties = [each for each in given if (each.stream, each.entry) in own]
    reasons = words_of(each.reason for each in penalties)
    return [
        {
            **place,
            "number": entry.number,
            "fixed_table": entry.fixed_table,
            "withdrawn": entry.withdrawn,
            "penalties": [
                {"round": each.round, "kind": each.kind, "lifted": each.lifted}
                | {"reason": reasons[each.reason]}
                for each in penalties
                if (each.stream, each.entry) == (entry.stream, entry.number)
            ],
        }
        for entry, place in zip(entries, _places(list(entries)), strict=True)
    ]


def export_sealed_names(club: UUID, people: Sequence[UUID]) -> list[dict[str, Any]]:
    """A finished tournament keeps the name of that day, also after a rename."""
    rows = SealedName.objects.filter(tournament__in=_held_by(club), subject__in=people)
    return [{"tournament": row.tournament, "name": row.name} for row in rows.order_by("tournament")]


def export_sign_ups(club: UUID, people: Sequence[UUID]) -> list[dict[str, Any]]:
    rows = list(Applicant.objects.filter(stream__in=_held_by(club), person__in=people))
    contacts = words_of(each.contact for each in rows)
    given = SignUpDetails.objects.filter(person__in=people)
    details = {row.pk: {"sex": row.sex, "birth_year": row.birth_year} for row in given}
    return [
        {**place, "contact": contacts[each.contact], "state": each.state}
        | details.get(each.person_id, {})
        for each, place in zip(rows, _places(rows), strict=True)
    ]


def erase_from_tournaments(erasure: Erasure) -> None:
    contacts = Applicant.objects.filter(person__in=erasure.people).values("contact")
    Note.objects.filter(id__in=contacts).update(text="")
    SignUpDetails.objects.filter(person__in=erasure.people).delete()
    SealedName.objects.filter(subject__in=erasure.people).delete()


def texts_of_tournaments(club: UUID) -> Iterator[FreeText]:
    held = _held_by(club)
    titles = Title.objects.filter(id__in=held)
    yield from texts_in(titles, "text", phrase("A tournament's name"))
    yield from texts_in(Link.objects.filter(tournament__in=held), "label", phrase("A volunteer"))
    named = dict(titles.values_list("id", "text"))
    for unit in Unit.objects.filter(tournament__in=held).order_by("tournament", "id"):
        where = phrase("A unit in “%(title)s”", title=named.get(unit.tournament, ""))
        save = partial(_rename_unit, unit)
        yield FreeText(f"unit {unit.id}", where, unit.name, save, is_unit=True)


def refuse_rivals(club: UUID, kept: Sequence[UUID], duplicate: Sequence[UUID]) -> None:
    """An entry made twice by mistake is no obstacle once it is withdrawn without having played."""
    if shared := _taken_part_in(club, kept) & _taken_part_in(club, duplicate):
        cause = phrase(
            "Both are players in “%(title)s”. If one was entered by mistake and has not played, "
            "withdraw that entry first.",
            title=Title.objects.get(id=min(shared)).text,
        )
        raise Refused("rivals", cause)


def _rename_unit(unit: Unit, name: str) -> None:
    unit.name = _unused_name(unit.tournament, name)
    unit.save()
    SealedName.objects.filter(subject=unit.id).delete()


def _unused_name(tournament: UUID, name: str) -> str:
    """Teams are told apart by name, so two that are scrubbed alike must not become one."""
    taken = set(queries.unit_names(tournament).values())
    numbered = (f"{name[: LONGEST_TITLE - 5]} {number}" for number in count(2))
    return next(each for each in chain([name], numbered) if each not in taken)


def _taken_part_in(club: UUID, people: Sequence[UUID]) -> set[UUID]:
    entries = Entry.objects.filter(stream__in=_held_by(club), person__in=people, filler=False)
    seated = set(matches_of(club, people).values_list("tournament", flat=True))
    running = set(_held_by(club).filter(fingerprint=""))
    return {
        each.stream
        for each in entries
        if each.stream in seated or (each.stream in running and not each.withdrawn)
    }


def _held_by(club: UUID) -> QuerySet[Tournament, UUID]:
    return Tournament.objects.filter(club=club).values_list("stream", flat=True)


def _places(rows: Sequence[Entry | Applicant]) -> list[dict[str, Any]]:
    titles = Title.objects.in_bulk({row.stream for row in rows})
    units = Unit.objects.filter(id__in={row.unit for row in rows})
    names = {(unit.tournament, unit.id): unit.name for unit in units}
    return [
        {
            "tournament": row.stream,
            "title": titles[row.stream].text,
            "unit": names.get((row.stream, row.unit), "") if row.unit else "",
        }
        for row in rows
    ]

"""A person's roles as leader or coach, for exporting and erasing their data."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any
from uuid import UUID

from clubs.hooks import Erasure, FreeText, texts_in
from frame.phrases import phrase
from tournaments.models import Title, Tournament
from tournaments.team_officials.models import TeamOfficial


def export_roles(club: UUID, people: Sequence[UUID]) -> list[dict[str, Any]]:
    rows = TeamOfficial.objects.filter(person__in=people)
    titles = dict(Title.objects.filter(id__in=rows.values("tournament")).values_list("id", "text"))
    return [
        {**row, "title": titles.get(row["tournament"], "")}
        for row in rows.values("tournament", "unit", "role")
    ]


def erase_roles(erasure: Erasure) -> None:
    TeamOfficial.objects.filter(person__in=erasure.people).delete()


def units_of_officials(club: UUID) -> Iterator[FreeText]:
    held = Tournament.objects.filter(club=club).values("stream")
    officials = TeamOfficial.objects.filter(tournament__in=held)
    units = texts_in(officials, "unit", phrase("The unit of a leader or coach"))
    return (replace(each, is_unit=True) for each in units)

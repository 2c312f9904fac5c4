"""What an event's particulars say about a person, such as a referee or its contact."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from clubs.privacy.mentions import Mentions
from tournaments.models import Title, Tournament
from tournaments.paperwork.models import TEXTS, Particulars


def export_particulars(club: UUID, people: Sequence[UUID]) -> list[dict[str, Any]]:
    """Only the lines that name them, since the other lines name other people."""
    mentions = Mentions(club, people[0])
    held = Tournament.objects.filter(club=club).values("stream")
    own = [
        (row.tournament, part, line)
        for row in Particulars.objects.filter(tournament__in=held).order_by("pk")
        for part, line in _lines_of(row)
        if mentions.scrub(line) != line
    ]
    titles = Title.objects.in_bulk({tournament for tournament, _part, _line in own})
    return [
        {"tournament": tournament, "title": titles[tournament].text, "part": part, "text": line}
        for tournament, part, line in own
    ]


def _lines_of(row: Particulars) -> list[tuple[str, str]]:
    lines = [(part, line) for part in TEXTS for line in getattr(row, part).splitlines()]
    return lines + [("prizes", prize.name) for prize in row.own_prizes]

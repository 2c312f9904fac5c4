"""The rating list as a spreadsheet, and one person's ratings for their data export."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from gameplay.rules.protocol import Game
from scoring.ratings.models import Outing
from scoring.ratings.queries import rating_list
from sheets.writing import Cell, ExportTable


def rating_table(club: UUID, game: Game) -> ExportTable:
    header = [
        _("Rank"),
        _("Member number"),
        _("Name"),
        _("Unit"),
        _("Rating"),
        _("Grade"),
        _("Rated matches"),
        _("Last played"),
    ]
    rows: list[list[Cell]] = [
        [
            rank,
            member.number,
            member.person.name,
            member.unit,
            skill.rating,
            _("Provisional") if skill.provisional else grade,
            skill.matches,
            timezone.localdate(last_played),
        ]
        for rank, member, skill, grade, last_played in rating_list(club, game.id)
    ]
    return ExportTable(f"{game.name.say(_)} {_('Ratings')}", header, rows)


def personal_data(club: UUID, people: Sequence[UUID]) -> list[dict[str, Any]]:
    outings = Outing.objects.filter(person__in=people, club=club, rated=True)
    return [
        {
            "match": str(outing.stream),
            "game": outing.game,
            "played_at": timezone.localtime(outing.played_at).isoformat(),
            "place": outing.place,
            "rating": outing.skill.rating,
            "provisional": outing.skill.provisional,
        }
        for outing in outings.order_by("played_at", "stream")
    ]

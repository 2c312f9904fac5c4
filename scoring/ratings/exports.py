"""The rating list as a spreadsheet, and one person's ratings for their data export."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from gameplay.rules.protocol import Game
from scoring.ratings.models import PlayerResult
from scoring.ratings.queries import rating_list
from sheets.writing import Cell, ExportTable


def rating_table(club: UUID, game: Game, online: bool) -> ExportTable:
    header = [_("Rank"), _("Member number"), _("Name"), _("Unit"), _("Rating"), _("Grade")]
    header += [_("Rated matches"), _("Last played")]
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
        for rank, member, skill, grade, last_played in rating_list(club, game.id, online)
    ]
    title = _("Online rating") if online else _("Ratings")
    return ExportTable(f"{game.name.say(_)} {title}", header, rows)


def personal_data(club: UUID, people: Sequence[UUID]) -> list[dict[str, Any]]:
    results = PlayerResult.objects.filter(person__in=people, club=club, rated=True)
    return [
        {
            "match": str(result.stream),
            "game": result.game,
            "online": result.online,
            "played_at": timezone.localtime(result.played_at).isoformat(),
            "place": result.place,
            "rating": result.skill.rating,
            "provisional": result.skill.provisional,
        }
        for result in results.order_by("sort_key")
    ]

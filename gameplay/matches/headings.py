"""What a record's header says of its match: the event, the date, the place and the source."""

from collections.abc import Callable
from datetime import datetime
from functools import cache
from uuid import UUID

from django.utils.timezone import localdate
from django.utils.translation import gettext as _

from clubs.models import Club
from gameplay.matches.competition import competition_of
from gameplay.models import Match
from gameplay.rules.record import Heading

_place_finders: list[Callable[[UUID], str]] = []


def register_place_finder(finder: Callable[[UUID], str]) -> None:
    """It gives where a tournament is held, if its organizer has said."""
    _place_finders[:] = [finder]


def round_and_table(match: Match) -> str:
    return _("Round %(round)s, table %(table)s") % {"round": match.round, "table": match.table}


class Headings:
    """For the matches of one page or file. It asks about each club and tournament once."""

    def __init__(self) -> None:
        self._events: dict[UUID, str] = {}
        self._club_name = cache(lambda club: Club.objects.get(id=club).name)
        self._place = cache(_place_finders[0])

    def title_of(self, match: Match) -> str:
        event = match.tournament or match.club
        if event not in self._events:
            self._events[event] = competition_of(match).title
        table = round_and_table(match) if match.tournament else _("Club table")
        return f"{self._events[event]} · {table}"

    def of(self, match: Match, played_at: datetime) -> Heading:
        club, title = self._club_name(match.club), self.title_of(match)
        return Heading(
            title=f"{title} · {_('Totals')}" if match.by_totals else title,
            date=localdate(played_at).isoformat(),
            place=self._place(match.tournament) if match.tournament else club,
            source=f"Paiju · {club} · matches/{match.stream}/",
        )

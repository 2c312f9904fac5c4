"""The events that a series may add up: tournaments, and past events known by their standings."""

from collections.abc import Collection
from datetime import date
from typing import NamedTuple
from uuid import UUID

from django.utils.translation import gettext

from tournaments.domain.state import Entrant
from tournaments.models import Tournament
from tournaments.past_events.models import PastEvent
from tournaments.past_events.queries import past_events_of, standings_in
from tournaments.queries import state_of, tournaments
from tournaments.series.models import Series
from tournaments.series.standings import LegResult, results_by_rank, results_in


class Leg(NamedTuple):
    id: UUID
    title: str
    day: date
    event: Tournament | PastEvent
    # Empty until a tournament is finished, and for a past event.
    fingerprint: str = ""

    @property
    def is_by_standings(self) -> bool:
        return isinstance(self.event, PastEvent)

    @property
    def label(self) -> str:
        """For where only text can stand."""
        if self.is_by_standings:
            return gettext("%(title)s (final standings only)") % {"title": self.title}
        return self.title


def legs_of(club: UUID, only: Collection[str] | None = None) -> list[Leg]:
    """The earliest first."""
    chosen = {} if only is None else {"pk__in": only}
    played = tournaments().filter(club=club, **chosen).reverse()
    legs = [Leg(each.stream, each.title.text, each.day, each, each.fingerprint) for each in played]
    legs += [Leg(e.id, e.title, e.day, e) for e in past_events_of(club).filter(**chosen)]
    return sorted(legs, key=lambda leg: leg.day)


def results_of(leg: Leg, series: Series) -> list[LegResult]:
    if isinstance(leg.event, Tournament):
        return results_in(state_of(leg.event), series.adds_up, series.place_points)
    ranked = [
        LegResult(
            Entrant(row.number, row.person, row.name, None, row.unit, False, 0, None, True, False),
            row.rank,
            row.points or 0,
        )
        for row in standings_in(leg.event)
    ]
    return results_by_rank(ranked, series.adds_up, series.place_points)

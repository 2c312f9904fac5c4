"""A series' standings, worked out on reading."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import NamedTuple
from uuid import UUID

from clubs.aliases import Aliases, aliases_of
from clubs.models import Membership, Person
from tournaments.models import Tournament
from tournaments.queries import state_of, tournaments
from tournaments.series.models import Series
from tournaments.series.standings import LegResult, SeriesRow, add_up, results_in


class SeriesStandings(NamedTuple):
    tournaments: list[Tournament]
    rows: list[SeriesRow]


def standings_of(series: Series) -> SeriesStandings:
    """A tournament that is under way counts as it stands."""
    parts = list(tournaments().filter(stream__in=series.tournaments).reverse())
    results = [results_in(state_of(each), series.adds_up, series.place_points) for each in parts]
    aliases = aliases_of(series.club)
    # Also those who have been erased: their results stay one player's.
    members = Membership.objects.filter(stream=series.club).values_list("person", flat=True)
    joined = Aliases({UUID(own): UUID(first) for own, first in series.erased_guests.items()})
    ids = Aliases({own: aliases[joined[own]] for own in {*aliases, *joined}})
    known = {*members, *ids.values()}
    rows = add_up([_by_player(each, ids, known) for each in results], series.best)
    return SeriesStandings(parts, [_under_kept_name(row, aliases) for row in rows])


def _under_kept_name(row: SeriesRow, aliases: Aliases) -> SeriesRow:
    if row.entrant.person not in aliases:
        return row
    kept = Person.objects.get(id=aliases[row.entrant.person])
    return row._replace(entrant=row.entrant._replace(person=kept.id, name=kept.name))


def _by_player(
    results: Sequence[LegResult], aliases: Aliases, known: set[UUID]
) -> dict[Hashable, LegResult]:
    """A guest is entered anew each time, so is known by name and unit, unless two share them."""
    bearers = Counter((result.entrant.name, result.entrant.unit_name) for result in results)
    found: dict[Hashable, LegResult] = {}
    for result in results:
        person = aliases[result.entrant.person]
        listed = (result.entrant.name, result.entrant.unit_name)
        found.setdefault(person if person in known or bearers[listed] > 1 else listed, result)
    return found

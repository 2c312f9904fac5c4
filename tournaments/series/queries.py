"""A series' standings, worked out on reading."""

from typing import NamedTuple

from clubs.models import Person
from clubs.names.spelling import are_shared
from frame.numbers import places_for
from frame.phrases import Phrase, phrase
from tournaments.series.legs import Leg, legs_of, results_of
from tournaments.series.models import Series
from tournaments.series.players import SeriesPlayers
from tournaments.series.standings import SeriesRow, add_up


class SeriesStandings(NamedTuple):
    tournaments: list[Leg]
    rows: list[SeriesRow]

    @property
    def places(self) -> int:
        """Decimal places: the same for the totals and the results that add up to them."""
        results = (each.points for row in self.rows for each in row.results if each)
        return max(places_for(results), places_for(row.total for row in self.rows))


def standings_of(series: Series) -> SeriesStandings:
    """A tournament that is under way counts as it stands."""
    parts = legs_of(series.club, series.tournaments)
    results = [results_of(each, series) for each in parts]
    players = SeriesPlayers(series, [[each.entrant for each in leg] for leg in results])
    by_player = [{players.of(each.entrant): each for each in reversed(leg)} for leg in results]
    rows = add_up([dict(reversed(each.items())) for each in by_player], series.best)
    return SeriesStandings(parts, _named(rows, players))


def _named(rows: list[SeriesRow], players: SeriesPlayers) -> list[SeriesRow]:
    """Each under the name that the club keeps, with a number if a namesake is listed too."""
    ids = [players.of(row.entrant) for row in rows]
    people = Person.objects.in_bulk(ids)
    shared = are_shared([people[person].name for person in ids])
    return [
        row._replace(
            entrant=row.entrant._replace(person=person, name=people[person].name),
            mark=_mark(row, players.numbers.get(person, "")) if is_shared else None,
        )
        for row, person, is_shared in zip(rows, ids, shared, strict=True)
    ]


def _mark(row: SeriesRow, number: str) -> Phrase:
    if number:
        return phrase("member %(number)s", number=number)
    leg, result = next((leg, each) for leg, each in enumerate(row.results, 1) if each)
    return phrase("leg %(leg)s, number %(number)s", leg=leg, number=result.entrant.number)

"""The rules for a series' settings, and what an erasure changes in them."""

from clubs.hooks import Erasure
from clubs.models import Person
from clubs.names.spelling import spelling_key
from frame.phrases import Phrase, phrase
from frame.refusals import Refused, require_within
from scoring.leaderboards.commands import Leaderboards
from tournaments.models import Tournament
from tournaments.past_events.models import FinalPlace, PastEvent
from tournaments.series.models import Series
from tournaments.series.queries import standings_of
from tournaments.series.standings import ADDS_UP

MOST_TOURNAMENTS = 60
MOST_PLACES = 256
MOST_POINTS = 10_000


def _check(series: Series) -> None:
    series.tournaments = sorted({*map(str, series.tournaments)})
    chosen, scale = series.tournaments, series.place_points
    if len(chosen) > MOST_TOURNAMENTS:
        raise _bad(phrase("A series has at most %(limit)s tournaments.", limit=MOST_TOURNAMENTS))
    played = Tournament.objects.filter(club=series.club, stream__in=chosen)
    past = PastEvent.objects.filter(club=series.club, id__in=chosen)
    if played.count() + past.count() != len(chosen):
        raise _bad(phrase("A series can only add up this club's own tournaments."))
    without_points = past.filter(removed=False).exclude(
        id__in=FinalPlace.objects.filter(points__isnull=False).values("event")
    )
    if series.adds_up == "match_points" and (event := without_points.first()):
        cause = phrase("“%(title)s” has no points. Add up points by place.", title=event.title)
        raise _bad(cause)
    if series.adds_up not in ADDS_UP:
        raise _bad(phrase("A series adds up one of: %(ways)s.", ways=list(ADDS_UP)))
    in_order = scale == sorted(scale, reverse=True)
    if len(scale) > MOST_PLACES or not in_order or not all(0 <= p <= MOST_POINTS for p in scale):
        raise _bad(
            phrase(
                "Give points for at most %(places)s places, from 0 to %(limit)s, highest first.",
                places=MOST_PLACES,
                limit=MOST_POINTS,
            )
        )
    require_within(
        "bad_series", phrase("Best results that count"), series.best, 1, MOST_TOURNAMENTS
    )


def _bad(cause: Phrase) -> Refused:
    return Refused("bad_series", cause)


_DEFAULTS = {"tournaments": [], "adds_up": "places", "place_points": []}
SERIES = Leaderboards(Series, ("name",), _DEFAULTS, _check)


def keep_guests_results_together(erasure: Erasure) -> None:
    """Results are joined by name and unit, so erasing one would move others' ranks."""
    names = Person.objects.filter(id__in=erasure.people).values_list("name", flat=True)
    keys = {*map(spelling_key, names)}
    for series in SERIES.of(erasure.club):
        for row in standings_of(series).rows:
            entrants = [result.entrant for result in row.results if result]
            texts = [text for e in (row.entrant, *entrants) for text in (e.name, e.unit_name)]
            if any(key in spelling_key(text) for key in keys for text in texts):
                player = str(row.entrant.person)
                series.erased_guests |= {str(each.person): player for each in entrants}
                series.save(update_fields=["erased_guests"])

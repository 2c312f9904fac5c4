"""The rules for a series' settings."""

from frame.phrases import Phrase, phrase
from frame.refusals import Refused, require_within
from scoring.leaderboards.commands import Leaderboards
from tournaments.models import Tournament
from tournaments.series.models import Series
from tournaments.series.standings import ADDS_UP

MOST_TOURNAMENTS = 60
MOST_PLACES = 256
MOST_POINTS = 10_000


def _check(series: Series) -> None:
    series.tournaments = sorted({*map(str, series.tournaments)})
    chosen, scale = series.tournaments, series.place_points
    if len(chosen) > MOST_TOURNAMENTS:
        raise _bad(phrase("A series has at most %(limit)s tournaments.", limit=MOST_TOURNAMENTS))
    if Tournament.objects.filter(club=series.club, stream__in=chosen).count() != len(chosen):
        raise _bad(phrase("A series can only add up this club's own tournaments."))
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

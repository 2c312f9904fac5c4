"""The rules for a season's settings."""

from frame.phrases import Phrase, phrase
from frame.refusals import Refused, require_within
from gameplay.catalogue.enabled_games import require_offered
from gameplay.rules.registry import game_named
from scoring.leaderboards.commands import Leaderboards
from scoring.seasons.leaderboard import RANKED_BY
from scoring.seasons.models import Season

FIRST_YEAR, LAST_YEAR = 2000, 2200
MOST_YEARS = 5
MOST_MATCHES_ASKED = 1000


def _check(season: Season) -> None:
    if not Season.objects.filter(id=season.id, game=season.game).exists():
        require_offered(game_named(season.game))
    first, last = season.first_day, season.last_day
    if last < first:
        raise _bad(phrase("The season's last day is before its first."))
    if first.year < FIRST_YEAR or last.year > LAST_YEAR or (last - first).days > 366 * MOST_YEARS:
        cause = phrase(
            "A season lasts at most %(years)s years, between %(first)s and %(last)s.",
            years=MOST_YEARS,
            first=FIRST_YEAR,
            last=LAST_YEAR,
        )
        raise _bad(cause)
    least = phrase("Matches needed for a rank")
    require_within("bad_season", least, season.least_matches, 1, MOST_MATCHES_ASKED)
    if season.ranked_by not in RANKED_BY:
        raise _bad(phrase("A season is ranked by one of: %(ways)s.", ways=list(RANKED_BY)))


def _bad(cause: Phrase) -> Refused:
    return Refused("bad_season", cause)


_DEFAULTS = {"least_matches": 1, "ranked_by": "match_points", "with_tournaments": False}
SEASONS = Leaderboards(Season, ("-last_day", "-first_day", "name"), _DEFAULTS, _check)

"""Keeping a club's seasons. None of this changes a match."""

from datetime import date
from typing import NamedTuple
from uuid import UUID

from clubs.access.permissions import May
from clubs.hooks import Erasure
from clubs.models import LONGEST_TITLE
from clubs.queries import club_for
from frame.phrases import Phrase, phrase
from frame.refusals import Refused
from frame.text_input import clean_line
from gameplay.rules.registry import game_named
from ledger.store import Answer, CommandContext, Ledger, execute
from scoring.seasons.leaderboard import RANKED_BY
from scoring.seasons.models import Season
from scoring.seasons.queries import season_for

FIRST_YEAR, LAST_YEAR = 2000, 2200
MOST_YEARS = 5
MOST_MATCHES_ASKED = 1000


class Plan(NamedTuple):
    name: str
    game: str
    first_day: date
    last_day: date
    least_matches: int = 1
    ranked_by: str = "match_points"
    with_tournaments: bool = False


def create_season(ctx: CommandContext, club: UUID, plan: Plan) -> Answer:
    club_for(ctx.actor, club, May.ORGANIZE)
    plan, season = _checked(plan), ctx.stream_id("season")

    def decide(ledger: Ledger) -> Answer:
        Season.objects.create(id=season, club=club, **plan._asdict())
        return {"id": season}

    return execute(ctx, season, ("create_season", club, plan), decide)


def amend_season(ctx: CommandContext, season: UUID, plan: Plan) -> Answer:
    season_for(ctx.actor, season, May.ORGANIZE)
    plan = _checked(plan)

    def decide(ledger: Ledger) -> Answer:
        Season.objects.filter(id=season).update(**plan._asdict())
        return {"id": season}

    return execute(ctx, season, ("amend_season", plan), decide)


def remove_season(actor: str, season: UUID) -> None:
    season_for(actor, season, May.ORGANIZE).delete()


def scrub_names(erasure: Erasure) -> None:
    erasure.scrub_rows(Season.objects.filter(club=erasure.club), "name")


def _checked(plan: Plan) -> Plan:
    game_named(plan.game)
    first, last = plan.first_day, plan.last_day
    if last < first:
        raise _bad(phrase("The season's last day is before its first."))
    if first.year < FIRST_YEAR or last.year > LAST_YEAR or (last - first).days > 366 * MOST_YEARS:
        raise _bad(
            phrase(
                "A season lasts at most %(years)s years, between %(first)s and %(last)s.",
                years=MOST_YEARS,
                first=FIRST_YEAR,
                last=LAST_YEAR,
            )
        )
    if not 1 <= plan.least_matches <= MOST_MATCHES_ASKED:
        raise _bad(
            phrase(
                "“%(what)s” must be %(low)s to %(high)s.",
                what=phrase("Matches needed for a rank"),
                low=1,
                high=MOST_MATCHES_ASKED,
            )
        )
    if plan.ranked_by not in RANKED_BY:
        raise _bad(phrase("A season is ranked by one of: %(ways)s.", ways=list(RANKED_BY)))
    return plan._replace(name=clean_line(plan.name, LONGEST_TITLE))


def _bad(cause: Phrase) -> Refused:
    return Refused("bad_season", cause)

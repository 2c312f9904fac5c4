"""Keeping a club's series. None of this changes a tournament."""

from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from clubs.access.permissions import May
from clubs.hooks import Erasure
from clubs.models import LONGEST_TITLE
from clubs.queries import club_for
from frame.phrases import Phrase, phrase
from frame.refusals import Refused
from frame.text_input import clean_line
from ledger.store import Answer, CommandContext, Ledger, execute
from tournaments.models import Tournament
from tournaments.series.models import Series
from tournaments.series.queries import series_for
from tournaments.series.standings import ADDS_UP

MOST_TOURNAMENTS = 60
MOST_PLACES = 256
MOST_POINTS = 10_000


class Plan(NamedTuple):
    name: str
    tournaments: Sequence[UUID | str] = ()
    adds_up: str = "places"
    place_points: Sequence[int] = ()
    best: int | None = None


def create_series(ctx: CommandContext, club: UUID, plan: Plan) -> Answer:
    club_for(ctx.actor, club, May.ORGANIZE)
    plan, series = _checked(club, plan), ctx.stream_id("series")

    def decide(ledger: Ledger) -> Answer:
        Series.objects.create(id=series, club=club, **plan._asdict())
        return {"id": series}

    return execute(ctx, series, ("create_series", club, plan), decide)


def amend_series(ctx: CommandContext, series: UUID, plan: Plan) -> Answer:
    plan = _checked(series_for(ctx.actor, series, May.ORGANIZE).club, plan)

    def decide(ledger: Ledger) -> Answer:
        Series.objects.filter(id=series).update(**plan._asdict())
        return {"id": series}

    return execute(ctx, series, ("amend_series", plan), decide)


def remove_series(actor: str, series: UUID) -> None:
    series_for(actor, series, May.ORGANIZE).delete()


def scrub_names(erasure: Erasure) -> None:
    erasure.scrub_rows(Series.objects.filter(club=erasure.club), "name")


def _checked(club: UUID, plan: Plan) -> Plan:
    chosen, scale = sorted({*map(str, plan.tournaments)}), list(plan.place_points)
    if len(chosen) > MOST_TOURNAMENTS:
        raise _bad(phrase("A series has at most %(limit)s tournaments.", limit=MOST_TOURNAMENTS))
    if Tournament.objects.filter(club=club, stream__in=chosen).count() != len(chosen):
        raise _bad(phrase("A series can only add up this club's own tournaments."))
    if plan.adds_up not in ADDS_UP:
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
    if plan.best is not None and not 1 <= plan.best <= MOST_TOURNAMENTS:
        raise _bad(
            phrase(
                "“%(what)s” must be %(low)s to %(high)s.",
                what=phrase("Best results that count"),
                low=1,
                high=MOST_TOURNAMENTS,
            )
        )
    name = clean_line(plan.name, LONGEST_TITLE)
    return plan._replace(name=name, tournaments=chosen, place_points=scale)


def _bad(cause: Phrase) -> Refused:
    return Refused("bad_series", cause)

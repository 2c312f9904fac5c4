"""Creating a tournament from a plan, or after an earlier one."""

from collections.abc import Mapping
from datetime import date, timedelta
from typing import Any
from uuid import UUID

from django.utils.translation import gettext
from msgspec import to_builtins
from msgspec.structs import replace

from clubs.access import permissions
from clubs.access.permissions import May
from ledger.store import Answer, CommandContext, Ledger, execute
from tournaments.domain.events import EventDated
from tournaments.formats.regulations import regulations_from
from tournaments.paperwork.commands import set_timetable
from tournaments.paperwork.models import TEXTS, Particulars
from tournaments.planning.planner import Plan
from tournaments.planning.wording import timetable_rows
from tournaments.publicity.models import Picture
from tournaments.queries import tournament_for
from tournaments.results.dates import check_day
from tournaments.setup.commands import write_tournament


def create_from_plan(
    ctx: CommandContext,
    club: UUID,
    plan: Plan,
    title: str,
    public: bool = False,
    first_day: date | None = None,
    options: Mapping[str, Any] = {},
) -> Answer:
    """The timetable is written in the caller's language."""
    permissions.require(ctx.actor, May.ORGANIZE, club)
    regulations = regulations_from(to_builtins(plan.regulations) | {"options": dict(options)})
    check_day(first_day)
    stream, further = ctx.stream_id("tournament"), timedelta(plan.timetable[-1].day - 1)
    last_day = first_day + further if first_day and further else None
    check_day(last_day)

    def decide(ledger: Ledger) -> Answer:
        write_tournament(ledger, stream, club, title, regulations, public)
        if first_day:
            ledger.append(stream, EventDated(first_day, last_day))
        set_timetable(ctx.actor, stream, timetable_rows(plan, gettext))
        return {"id": stream}

    request = ("plan", club, title, regulations, public, first_day, timetable_rows(plan, str))
    return execute(ctx, stream, request, decide)


def repeat_tournament(ctx: CommandContext, earlier: UUID, title: str) -> Answer:
    """It is private, and so its sign-up is closed. It has no dates, deadline or players."""
    model = tournament_for(ctx.actor, earlier, May.ORGANIZE)
    stream = ctx.stream_id("tournament")

    def decide(ledger: Ledger) -> Answer:
        regulations = replace(model.regulations, sign_up=False)
        write_tournament(ledger, stream, model.club, title, regulations, public=False)
        particulars = Particulars.objects.filter(tournament=earlier)
        for copied in particulars.values(*TEXTS, "for_paper_only", "prizes"):
            Particulars.objects.update_or_create(tournament=stream, defaults=copied)
        for logo in Picture.objects.filter(tournament=earlier, kind="logo").values():
            Picture.objects.create(**{**logo, "tournament": stream})
        return {"id": stream}

    return execute(ctx, stream, ("repeat", earlier, title), decide)

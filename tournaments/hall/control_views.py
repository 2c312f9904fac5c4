"""The control page: which tables are still out, and what to do next."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from clubs.access.permissions import May
from ledger import jobs
from ledger.forms import CommandForm
from tournaments import queries
from tournaments.domain.regulations import BY_RESULTS, tell_stage
from tournaments.hall import commands
from tournaments.pages import Page
from tournaments.ranking.cuts import disputes, rounds_left, rounds_planned
from tournaments.result_entry.desk_views import confirm_pressed
from tournaments.rounds import commands as rounds
from tournaments.rounds import cuts, forms
from tournaments.rounds.seating import boards_of
from tournaments.rounds.views import draw_pressed
from tournaments.setup import commands as setup


def control(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = Page(request, tournament_id, May.REFEREE, May.REFEREE)
    book = page.book
    if draw_pressed(page):
        return page.to("draft")
    if page.run(
        page.form("finish", CommandForm), lambda call, _: setup.finish_tournament(call, page.id)
    ):
        return page.to("leaderboard")
    if confirm_pressed(page) or _clock_pressed(page) or _ruling_pressed(page):
        return page.to("control")
    found, now = disputes(book), timezone.now()
    queue = rounds.referees_queue(page.actor, book)
    qualifiers = book.cuts[book.stage_number].qualifiers if book.cuts else ()
    gone = [entry for entry in qualifiers if not book.may_play(entry)]
    unfinished = [each for each in book.rounds if not all(r.confirmed for r in each.results)]
    return page.show(
        "hall/control.html",
        "control",
        step=queries.step_due(page.tournament, book, bool(found)),
        disputes=[
            (each, each.told(book), cuts.stage_to_cut_for(book) == each.stage) for each in found
        ],
        drawing=jobs.under_way().filter(stream=page.id).exists(),
        out=[
            (each, [b for b in boards_of(book, each, now) if b.result and not b.result.confirmed])
            for each in unfinished
        ],
        ready=len(queue.clear_results),
        at_desk=queue.size - len(queue.clear_results),
        absent=sum(
            not (each.checked_in or each.withdrawn or each.filler)
            for each in book.entrants.values()
            if book.regulations.check_in and not book.cuts
        ),
        applications=sum(not each.waiting for each in queries.applications(book)),
        gone=book.named(gone) if gone else None,
        stages=[tell_stage(stage) for stage in book.regulations.stages],
        played=len(book.rounds_in(book.stage_number)),
        planned=rounds_planned(book),
        may_draw_ahead=book.stage.kind not in BY_RESULTS and rounds_left(book) > 0,
        **clock_context(page),
    )


def clock_context(page: Page) -> dict[str, Any]:
    last = page.book.rounds[-1] if page.book.rounds else None
    left = last.clock.left(timezone.now()) if last and last.clock else None
    return {"last_round": last, "seconds_left": left}


def _clock_pressed(page: Page) -> bool:
    initial = {"number": len(page.book.rounds)}
    return bool(
        page.run(
            page.form(
                "start",
                forms.ClockForm,
                initial=initial | {"minutes": page.book.regulations.minutes},
            ),
            lambda call, data: commands.start_clock(call, page.id, data["number"], data["minutes"]),
        )
        or page.run(
            page.form("pause", forms.ClockForm, initial=initial),
            lambda call, data: commands.pause_clock(call, page.id, data["number"]),
        )
        or page.run(
            page.form("extra", forms.ExtraTimeForm, initial=initial),
            lambda call, data: commands.give_extra_time(
                call, page.id, data["number"], data["table"], data["minutes"]
            ),
        )
    )


def _ruling_pressed(page: Page) -> bool:
    return bool(
        page.run(
            page.form("uphold", forms.UpholdForm),
            lambda call, data: cuts.uphold_cut(
                call, page.id, data["stage"], data["round"], data["reason"]
            ),
        )
    )

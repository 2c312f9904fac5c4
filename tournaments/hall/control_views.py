"""The control page: which tables are still out, and what to do next."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse

from clubs.access.permissions import May
from frame.phrases import phrase
from ledger import jobs
from ledger.feed.streams import live_page
from ledger.forms import CommandForm
from ledger.store import Answer
from ledger.versions import Premise
from tournaments import premises, queries, steady_time
from tournaments.domain.state import TournamentState
from tournaments.formats.registry import format_of
from tournaments.formats.regulations import describe_stage
from tournaments.hall import commands
from tournaments.hall.scopes import of_control
from tournaments.pages import TournamentPage
from tournaments.ranking.cuts import disputes
from tournaments.result_entry.desk_views import confirm_pressed
from tournaments.result_entry.scopes import queue_at
from tournaments.rounds import cuts, forms
from tournaments.rounds.late_seats import late_players
from tournaments.rounds.seating import tables_of
from tournaments.rounds.views import draw_pressed, seat_pressed
from tournaments.setup import commands as setup


@live_page(of_control)
def control(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id, May.REFEREE, May.REFEREE)
    state = page.state
    if draw_pressed(page):
        return page.to("draft")
    if page.submit("finish", CommandForm, setup.finish_tournament, rests_on=premises.of_rounds):
        return page.to("leaderboard")
    if confirm_pressed(page) or seat_pressed(page) or _clock_pressed(page) or _ruling_pressed(page):
        return page.to("control")
    found, now = page.snapshot.once(disputes), steady_time.now()
    stage_format = format_of(state)
    queue = queue_at(page.actor, page.id)
    qualifiers = state.cuts[state.stage_number].qualifiers if state.cuts else ()
    gone = [entry for entry in qualifiers if not state.may_play(entry)]
    unfinished = [each for each in state.rounds if not all(r.confirmed for r in each.results)]
    return page.show(
        "hall/control.html",
        "control",
        step=queries.step_due(page.tournament, state, bool(found)),
        disputes=[
            (each, each.told(state), cuts.stage_to_cut_for(state) == each.stage) for each in found
        ],
        drawing=jobs.under_way().filter(stream=page.id).exists(),
        out=[
            (each, [b for b in tables_of(state, each, now) if b.result and not b.result.confirmed])
            for each in unfinished
        ],
        queue=queue,
        ready=len(queue.clear_results),
        at_desk=queue.size - len(queue.clear_results),
        absent=sum(
            not (each.checked_in or each.withdrawn or each.filler)
            for each in state.entrants.values()
            if state.regulations.check_in and not state.cuts
        ),
        applications=sum(not each.waiting for each in queries.applications(state)),
        gone=state.named(gone) if gone else None,
        stages=[describe_stage(stage) for stage in state.regulations.stages],
        played=len(stage_format.rounds),
        planned=stage_format.rounds_planned(),
        stage_format=stage_format,
        late=next(
            filter(None, (late_players(state, r) for r in (*unfinished[-1:], *state.drafts[:1]))),
            [],
        ),
        may_draw_ahead=not (stage_format.needs_results or state.stage.online)
        and stage_format.rounds_left() > 0,
        unopened=queries.without_a_device(state),
        **clock_context(page),
    )


def clock_context(page: TournamentPage) -> dict[str, Any]:
    last = page.state.rounds[-1] if page.state.rounds else None
    clock = last.clock_in_use if last else None
    left = clock.left(steady_time.now()) if clock else None
    return {"last_round": last, "seconds_left": left}


def _clock_pressed(page: TournamentPage) -> bool:
    initial = {"number": len(page.state.rounds)}
    start = initial | {"minutes": page.state.regulations.minutes}
    return bool(
        page.submit(
            "start",
            forms.ClockForm,
            commands.start_clock,
            initial=start,
            rests_on=premises.of_clock,
        )
        or page.submit(
            "extra",
            forms.ExtraTimeForm,
            commands.give_extra_time,
            initial=initial,
            rests_on=premises.of_extra_time,
        )
        or page.run(
            page.form("pause", forms.ClockForm, initial=initial, rests_on=premises.of_clock),
            lambda ctx, data: commands.pause_clock(ctx, page.id, data["number"]),
        )
    )


def _ruling_pressed(page: TournamentPage) -> Answer | None:
    return page.run(
        page.form("uphold", forms.UpholdForm, rests_on=_of_disputes),
        lambda ctx, data: cuts.uphold_cut(
            ctx, page.id, data["stage"], data["round"], data["reason"]
        ),
    )


def _of_disputes(state: TournamentState) -> list[Premise]:
    return [Premise(phrase("Rule on a correction"), [each.told(state) for each in disputes(state)])]

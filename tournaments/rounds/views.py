"""The draft, the cut, and the published rounds."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from clubs.access.permissions import May
from clubs.pages import run_button
from frame.phrases import phrase
from ledger import jobs
from ledger.feed.streams import live_page
from ledger.forms import CommandForm
from ledger.models import Job
from ledger.store import Answer, CommandContext
from ledger.versions import Premise
from tournaments import premises, queries, steady_time
from tournaments.domain.regulations import CARRIES
from tournaments.domain.state import TournamentState
from tournaments.formats.registry import format_of
from tournaments.formats.regulations import describe_stage
from tournaments.pages import TournamentPage
from tournaments.ranking.cuts import cut_name, rounds_left, shortlist
from tournaments.rounds import commands, cuts, drawing, forms, late_seats
from tournaments.rounds.draw_quality import report_on
from tournaments.rounds.seating import tables_of
from tournaments.scopes import of_draw


def draw_pressed(page: TournamentPage) -> bool:
    def command(ctx: CommandContext, data: dict[str, Any]) -> Answer:
        drawing.start_draw(ctx, page.id, data["number"], data["seed"], data["again"], data["seeds"])
        return data

    state = page.state
    initial = {"number": state.next_round, "again": bool(state.drafts), "seeds": _seeds_of(state)}
    form = page.form("draw", forms.DrawForm, initial=initial, rests_on=premises.of_draft)
    return bool(page.run(form, command))


def seat_pressed(page: TournamentPage) -> bool:
    command = late_seats.seat_late_player
    if taken := page.submit("seat", forms.LateSeatForm, command, rests_on=premises.of_last_round):
        messages.success(page.request, _("Seated at table %(table)s, seat %(seat)s.") % taken)
    return bool(taken)


def _seeds_of(state: TournamentState) -> str:
    """Those of the draft, so that drawing again keeps them."""
    if not state.drafts or not format_of(state).takes_seeds():
        return ""
    seeds = queries.draw_of(state.id, state.drafts[0]).seeds
    return " ".join(map(str, filter(state.may_play, seeds)))


@live_page(of_draw)
def draft(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id, May.ORGANIZE)
    # Before the state, so that a job that has just ended is seen with its draft.
    job = Job.objects.filter(stream=page.id).last()
    state = page.state
    first = state.drafts[0] if state.drafts else None
    seen = {"number": state.next_round, "version": first.version if first else 0}
    if page.run(
        page.form("publish", forms.PublishForm, initial=seen, rests_on=premises.of_draft),
        lambda ctx, data: commands.publish_round(ctx, page.id, data["number"], data["version"]),
    ):
        messages.success(request, _("The seats are published."))
        return page.to("online_tables" if state.stage.online else "control")
    if (
        draw_pressed(page)
        or seat_pressed(page)
        or page.run(
            page.form("swap", forms.SwapForm, initial=seen, rests_on=premises.of_draft),
            lambda ctx, data: drawing.swap_players(
                ctx, page.id, data["version"], data["one"], data["other"]
            ),
        )
        or page.run(
            page.form(
                "arrange",
                forms.ArrangeForm,
                initial=seen,
                stored=_seating_as_typed,
                rests_on=premises.of_rounds,
            ),
            lambda ctx, data: drawing.arrange_draft(
                ctx, page.id, data["version"], data["tables"], data["byes"]
            ),
        )
    ):
        return page.to("draft")
    context: dict[str, Any] = {
        "job": job,
        "job_messages": jobs.told_of(job) if job else [],
        "may_draw": rounds_left(state) > 0,
        "stage_format": format_of(state),
    }
    if job and job.state == Job.State.FAILED and job.arguments["number"] == state.next_round:
        context["job_failed"] = () if first else jobs.told_of(job)
    if first and context["may_draw"]:
        stale, to_come = queries.outdated_draft(state), state.drafts[: rounds_left(state)]
        context |= {
            "draft": first,
            "boards": tables_of(state, first, steady_time.now()),
            "byes": [state.entrants[entry] for entry in first.seating.byes],
            "report": report_on(state, to_come),
            "late": late_seats.late_players(state, first),
            "unopened": queries.without_a_device(state),
            "rounds_drawn": len(to_come),
            "outdated": stale.cause if stale else None,
        }
    return page.show("rounds/draft.html", "control", **context)


def cut(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id, May.ORGANIZE)
    state = page.state
    stage = cuts.stage_to_cut_for(state)
    if stage is None:
        messages.error(request, _("That cut can't be made now."))
        return page.to("control")
    plan = state.regulations.stages[stage]
    table, places, _due, tied = shortlist(state, stage)

    def stored(now: TournamentState) -> dict[str, Any]:
        listed = shortlist(now, stage)
        return {"stage": stage, "chosen": [each for each in listed.due if each not in listed.tied]}

    form = page.form(
        "cut",
        forms.CutForm,
        eligible={row.entrant.number: row.entrant.label for row in table},
        stored=stored,
        rests_on=_of_cut,
    )
    if page.run(
        form,
        lambda ctx, data: cuts.make_cut(
            ctx, page.id, data["stage"], data["chosen"], data["reason"]
        ),
    ) or page.run(
        page.form("cancel", CommandForm, rests_on=_of_cut),
        lambda ctx, _: cuts.cancel_cut(ctx, page.id, stage),
    ):
        return page.to("control")
    return page.show(
        "rounds/cut.html",
        "control",
        rows=table,
        places=places,
        tied=tied,
        ticked={str(entry) for entry in form["chosen"].value() or ()},
        stage_number=stage,
        name=cut_name(page.state, stage),
        stage=describe_stage(plan),
        carry=CARRIES[plan.carry],
        made_before=stage in state.cuts,
    )


@require_POST
def cancel_round(request: HttpRequest, tournament_id: UUID, number: int) -> HttpResponse:
    page = TournamentPage(request, tournament_id)
    run_button(
        request,
        lambda ctx: commands.cancel_round(ctx, page.id, number),
        _("The round is taken back."),
        lambda: premises.of_last_round(page.read_state()),
    )
    return page.to("control")


def _seating_as_typed(state: TournamentState) -> dict[str, str]:
    return forms.ArrangeForm.initial_of(state.drafts[0].seating) if state.drafts else {}


def _of_cut(state: TournamentState) -> list[Premise]:
    stage = cuts.stage_to_cut_for(state)
    if stage is None:
        return premises.of_rounds(state)
    tied = shortlist(state, stage).tied
    sent_on = state.cuts[stage].qualifiers if stage in state.cuts else ()
    return [
        *premises.of_rounds(state),
        Premise(phrase("Tied"), premises.names_of(state, sorted(tied))),
        Premise(phrase("Sent on"), premises.names_of(state, sorted(sent_on))),
    ]

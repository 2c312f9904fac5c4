"""The score sheet, with its upload and the rulings that start from it."""

from functools import partial
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from clubs.access.permissions import actor_of
from clubs.pages import posted, run_button
from gameplay.appeals.calls import is_calling
from gameplay.appeals.commands import appeals_in
from gameplay.matches import commands, premises, queries
from gameplay.matches.corrections import correct_points
from gameplay.matches.event_queries import last_corrected
from gameplay.matches.scopes import of_match
from gameplay.matches.second_person import needs_another
from gameplay.matches.time_of_play import time_of_play
from gameplay.matches.viewer import Action, Role, Viewer, plays_at, viewer_of
from gameplay.scoresheet.forms import CorrectionForm, PenaltyForm, ReasonForm, UploadForm
from gameplay.scoresheet.history import history_of
from gameplay.signatures.commands import signed_seats
from ledger.feed.responses import cached_view
from ledger.forms import CommandForm


def viewer_for(request: HttpRequest, match_id: UUID, action: Action = Action.REFEREE) -> Viewer:
    return viewer_of(actor_of(request.user), match_id, action)


def match_context(viewer: Viewer, tab: str) -> dict[str, Any]:
    return {
        "match": viewer.match,
        "competition": viewer.competition,
        "names": viewer.names,
        "game": viewer.match.rules.game,
        "is_referee": viewer.is_referee,
        "may_record": viewer.is_referee and not viewer.match.confirmed,
        "online_hand": queries.online_hand(viewer.match),
        "may_void_online": partial(_may_void_online, viewer),
        "tab": tab,
    }


def _may_void_online(viewer: Viewer) -> bool:
    """Nobody ends a hand whose cards they hold, even as the club's only official."""
    return viewer.is_referee and not plays_at(viewer.actor, viewer.match)


@login_not_required
@require_safe
@cached_view(of_match)
def sheet(request: HttpRequest, match_id: UUID) -> HttpResponse:
    viewer = viewer_for(request, match_id, Action.READ)
    hands = viewer.hands()
    context = {
        **match_context(viewer, "sheet"),
        "premises": premises.of_totals(viewer.match, viewer.names),
        "played_at": time_of_play(viewer.match),
        "hands": hands,
        "options": [
            (option.label, option.describe(viewer.match.rules.options[option.key]))
            for option in viewer.match.rules.game.options
        ],
        "fouls": list(queries.fouls_in(viewer.match, hands, viewer.names)),
        "signed": [viewer.names[seat] for seat in sorted(signed_seats(viewer.match))],
        "corrected": last_corrected(viewer.match),
        "is_chief": viewer.may(Action.RULE_ON_APPEAL),
        "stands_aside": viewer.role is Role.SEAT,
        "appeals": appeals_in(viewer.match),
    }
    if viewer.is_referee:
        context |= {
            "rulings": [entry for entry in history_of(viewer.match) if entry.is_ruling],
            "is_calling": is_calling(match_id),
            "needs_another": needs_another(viewer.actor, viewer.match),
        }
    return render(request, "scoresheet/sheet.html", context)


def upload(request: HttpRequest, match_id: UUID) -> HttpResponse:
    viewer = viewer_for(request, match_id, Action.RECORD)
    form = UploadForm(
        posted(request), request.FILES or None, rests_on=partial(premises.of_hands, match_id)
    )
    if answer := form.run(
        viewer.actor, lambda ctx, data: commands.upload_record(ctx, match_id, form.content())
    ):
        messages.success(request, _("Added: %(hands)s hands, %(events)s events.") % answer)
        if answer["skipped"]:
            told = _(
                "Its first %(skipped)s events were already in the match, and were not added again."
            )
            messages.warning(request, told % answer)
        if answer["notes"]:
            told = _("Notes added from its comments: %(notes)s. Only the club can read them.")
            messages.success(request, told % answer)
        return redirect("match", match_id)
    context = {**match_context(viewer, "upload"), "form": form}
    return render(request, "scoresheet/upload.html", context, status=form.status)


@require_POST
def confirm(request: HttpRequest, match_id: UUID) -> HttpResponse:
    viewer, done = viewer_for(request, match_id), _("The match is confirmed.")
    rests_on = partial(premises.of_result, match_id)
    run_button(request, lambda ctx: commands.confirm_match(ctx, match_id), done, rests_on)
    return go_back(request, viewer)


def reopen(request: HttpRequest, match_id: UUID) -> HttpResponse:
    viewer = viewer_for(request, match_id)
    form = ReasonForm(posted(request), rests_on=partial(premises.of_result, match_id))
    if form.run(viewer.actor, lambda ctx, got: commands.reopen_match(ctx, match_id, got["reason"])):
        return go_back(request, viewer)
    advice = _("Hands can then be added and corrected, until it is confirmed again.")
    return ruling_page(request, viewer, form, _("Reopen the match"), advice)


def void(request: HttpRequest, match_id: UUID, hand_id: UUID) -> HttpResponse:
    viewer = viewer_for(request, match_id)
    form = ReasonForm(posted(request), rests_on=partial(premises.of_hands, match_id, hand_id))
    is_halting = queries.online_hand(viewer.match) == hand_id
    if form.run(
        viewer.actor, lambda ctx, data: commands.void_hand(ctx, match_id, hand_id, data["reason"])
    ):
        if is_halting:
            # The table may be paused, and only that page says so.
            messages.success(request, _("The hand is void."))
            return redirect("table_control", match_id)
        return go_back(request, viewer, _("The hand is void."))
    title = _("Void hand %(number)s") % {"number": viewer.number_of(hand_id)}
    advice = _("It will no longer count. The ledger keeps it, with your name and reason.")
    if is_halting:
        advice = _(
            "The hand stops at once, and can never be played on. Its cards are no longer secret, "
            "and the table deals anew. The ledger keeps it, with your name and reason."
        )
    return ruling_page(request, viewer, form, title, advice, is_halting=is_halting)


def penalise(request: HttpRequest, match_id: UUID, hand_id: UUID) -> HttpResponse:
    viewer = viewer_for(request, match_id)
    form = PenaltyForm(
        posted(request), viewer, rests_on=partial(premises.of_hands, match_id, hand_id)
    )
    if form.run(
        viewer.actor,
        lambda ctx, data: commands.record_move(ctx, match_id, form.move(), hand_id, data["reason"]),
    ):
        return go_back(request, viewer, _("The penalty is recorded."))
    title = _("Penalise a foul in hand %(number)s") % {"number": viewer.number_of(hand_id)}
    advice = _("A penalty ends the hand, and replaces any result that it had.")
    return ruling_page(request, viewer, form, title, advice)


def correct(request: HttpRequest, match_id: UUID, hand_id: UUID) -> HttpResponse:
    viewer = viewer_for(request, match_id)

    def stored() -> dict[str, Any]:
        hand = get_object_or_404(queries.hands_of(viewer.match), id=hand_id)
        deltas = [] if hand.is_open else hand.deltas
        return {f"points{seat}": delta for seat, delta in enumerate(deltas)}

    rests_on = partial(premises.of_players, match_id)
    form = CorrectionForm(posted(request), viewer, stored=stored, rests_on=rests_on)
    if form.run(
        viewer.actor,
        lambda ctx, data: correct_points(ctx, match_id, hand_id, form.move(), data["reason"]),
    ):
        return go_back(request, viewer, _("The points are corrected."))
    title = _("Correct the points of hand %(number)s") % {"number": viewer.number_of(hand_id)}
    advice = _("These points count. The moves, the fouls and the replay stay as they are.")
    if viewer.match.by_totals:
        title = _("Correct the totals")
        advice = _("Totals are not a hand. For a foul, correct them by its points.")
    return ruling_page(request, viewer, form, title, advice)


def ruling_page(
    request: HttpRequest,
    viewer: Viewer,
    form: CommandForm,
    title: str = "",
    advice: str = "",
    template: str = "scoresheet/ruling.html",
    **more: Any,
) -> HttpResponse:
    context = {"form": form, "title": title, "advice": advice, "back": _origin(request, viewer)}
    return render(request, template, match_context(viewer, "") | context | more, status=form.status)


def go_back(request: HttpRequest, viewer: Viewer, done: Any = "") -> HttpResponse:
    messages.success(request, done)  # Django drops an empty message.
    return redirect(_origin(request, viewer))


def _origin(request: HttpRequest, viewer: Viewer) -> str:
    if request.GET.get("from") == "desk":
        return viewer.competition.desk_url
    return reverse("match", args=[viewer.match.stream])

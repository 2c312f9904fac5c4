"""The score sheet, and the rulings that start from it."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from clubs.access import permissions
from clubs.access.permissions import May, actor_of
from clubs.pages import posted, run_button
from gameplay.appeals.calls import is_calling
from gameplay.appeals.commands import appeals_in
from gameplay.matches import commands, queries
from gameplay.matches.event_queries import last_corrected
from gameplay.matches.queries import MatchView
from gameplay.matches.second_person import needs_another
from gameplay.scoresheet import history
from gameplay.scoresheet.forms import PenaltyForm, ReasonForm
from gameplay.signatures.commands import signed_seats
from ledger.forms import CommandForm


def match_context(view: MatchView, tab: str) -> dict[str, Any]:
    return {
        "match": view.match,
        "competition": view.competition,
        "names": view.names,
        "game": view.match.rules.game,
        "is_referee": view.is_referee,
        "may_record": view.is_referee and not view.match.confirmed,
        "tab": tab,
    }


@login_not_required
@require_safe
def sheet(request: HttpRequest, match_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    view = queries.match_view(actor, match_id)
    seq, hands = view.seq, view.hands()
    context = {
        **match_context(view, "sheet"),
        "seq": seq,
        "hands": hands,
        "options": [
            (option.label, option.describe(view.match.rules.options[option.key]))
            for option in view.match.rules.game.options
        ],
        "fouls": list(queries.fouls_in(view.match, hands, view.names)),
        "signed": [view.names[seat] for seat in sorted(signed_seats(view.match))],
        "corrected": last_corrected(view.match),
        "is_chief": queries.is_chief(actor, view.match),
        "appeals": appeals_in(view.match),
    }
    if view.is_referee:
        context |= {
            "rulings": history.rulings_in(view.match),
            "is_calling": is_calling(match_id),
            "needs_another": needs_another(actor, view.match),
        }
    elif permissions.may(actor, May.REFEREE, view.match.club):
        context["stands_aside"] = True
    return render(request, "scoresheet/sheet.html", context)


@require_POST
def confirm(request: HttpRequest, match_id: UUID) -> HttpResponse:
    run_button(
        request, lambda ctx: commands.confirm_match(ctx, match_id), _("The match is confirmed.")
    )
    return go_back(request, queries.referee_view(actor_of(request.user), match_id))


def reopen(request: HttpRequest, match_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    view = queries.referee_view(actor, match_id)
    form = ReasonForm(posted(request))
    if form.run(actor, lambda ctx, data: commands.reopen_match(ctx, match_id, data["reason"])):
        return redirect("match", match_id)
    advice = _("Hands can then be added and corrected, until it is confirmed again.")
    return ruling_page(request, view, form, _("Reopen the match"), advice)


def void(request: HttpRequest, match_id: UUID, hand_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    view = queries.referee_view(actor, match_id)
    form = ReasonForm(posted(request))
    if form.run(
        actor, lambda ctx, data: commands.void_hand(ctx, match_id, hand_id, data["reason"])
    ):
        messages.success(request, _("The hand is void."))
        return redirect("match", match_id)
    title = _("Void hand %(number)s") % {"number": view.number_of(hand_id)}
    advice = _("It will no longer count. The ledger keeps it, with your name and reason.")
    return ruling_page(request, view, form, title, advice)


def penalise(request: HttpRequest, match_id: UUID, hand_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    view = queries.referee_view(actor, match_id)
    form = PenaltyForm(
        posted(request),
        rules=view.match.rules,
        names=view.names,
        initial={"expected": view.seq},
    )
    if form.run(
        actor,
        lambda ctx, data: commands.record_move(ctx, match_id, form.move(), hand_id, data["reason"]),
    ):
        messages.success(request, _("The penalty is recorded."))
        return redirect("match", match_id)
    title = _("Penalise a foul in hand %(number)s") % {"number": view.number_of(hand_id)}
    advice = _("A penalty ends the hand, and replaces any result that it had.")
    return ruling_page(request, view, form, title, advice)


def ruling_page(
    request: HttpRequest,
    view: MatchView,
    form: CommandForm,
    title: str = "",
    advice: str = "",
    template: str = "scoresheet/ruling.html",
    **more: Any,
) -> HttpResponse:
    context = {"form": form, "title": title, "advice": advice, "back": _origin(request, view)}
    return render(request, template, match_context(view, "") | context | more, status=form.status)


def go_back(request: HttpRequest, view: MatchView) -> HttpResponse:
    return redirect(_origin(request, view))


def _origin(request: HttpRequest, view: MatchView) -> str:
    if request.GET.get("from") == "desk":
        return view.competition.desk_url
    return reverse("match", args=[view.match.stream])

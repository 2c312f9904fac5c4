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
from clubs.pages import posted, press
from gameplay.appeals.calls import is_calling
from gameplay.appeals.commands import appeals_in
from gameplay.matches import commands, queries
from gameplay.matches.event_queries import last_corrected
from gameplay.matches.queries import Sight
from gameplay.matches.second_person import needs_another
from gameplay.scoresheet import history
from gameplay.scoresheet.forms import PenaltyForm, ReasonForm
from gameplay.signatures.commands import signed_seats
from ledger.forms import CommandForm


def match_context(sight: Sight, tab: str) -> dict[str, Any]:
    return {
        "match": sight.match,
        "host": sight.host,
        "names": sight.names,
        "game": sight.match.rules.game,
        "is_referee": sight.is_referee,
        "may_record": sight.is_referee and not sight.match.confirmed,
        "tab": tab,
    }


@login_not_required
@require_safe
def sheet(request: HttpRequest, match_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    sight = queries.sight_of(actor, match_id)
    seq, hands = sight.seq, sight.hands()
    context = {
        **match_context(sight, "sheet"),
        "seq": seq,
        "hands": hands,
        "options": [
            (option.label, option.describe(sight.match.rules.options[option.key]))
            for option in sight.match.rules.game.options
        ],
        "fouls": list(queries.fouls_in(sight.match, hands, sight.names)),
        "signed": [sight.names[seat] for seat in sorted(signed_seats(sight.match))],
        "corrected": last_corrected(sight.match),
        "is_chief": queries.is_chief(actor, sight.match),
        "appeals": appeals_in(sight.match),
    }
    if sight.is_referee:
        context |= {
            "rulings": history.rulings_in(sight.match),
            "is_calling": is_calling(match_id),
            "needs_another": needs_another(actor, sight.match),
        }
    elif permissions.may(actor, May.REFEREE, sight.match.club):
        context["stands_aside"] = True
    return render(request, "scoresheet/sheet.html", context)


@require_POST
def confirm(request: HttpRequest, match_id: UUID) -> HttpResponse:
    press(
        request, lambda call: commands.confirm_match(call, match_id), _("The match is confirmed.")
    )
    return go_back(request, queries.referee_sight(actor_of(request.user), match_id))


def reopen(request: HttpRequest, match_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    sight = queries.referee_sight(actor, match_id)
    form = ReasonForm(posted(request))
    if form.run(actor, lambda call, data: commands.reopen_match(call, match_id, data["reason"])):
        return redirect("match", match_id)
    advice = _("Hands can then be added and corrected, until it is confirmed again.")
    return ruling_page(request, sight, form, _("Reopen the match"), advice)


def void(request: HttpRequest, match_id: UUID, hand_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    sight = queries.referee_sight(actor, match_id)
    form = ReasonForm(posted(request))
    if form.run(
        actor, lambda call, data: commands.void_hand(call, match_id, hand_id, data["reason"])
    ):
        messages.success(request, _("The hand is void."))
        return redirect("match", match_id)
    title = _("Void hand %(number)s") % {"number": sight.number_of(hand_id)}
    advice = _("It will no longer count. The ledger keeps it, with your name and reason.")
    return ruling_page(request, sight, form, title, advice)


def penalise(request: HttpRequest, match_id: UUID, hand_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    sight = queries.referee_sight(actor, match_id)
    form = PenaltyForm(
        posted(request),
        rules=sight.match.rules,
        names=sight.names,
        initial={"expected": sight.seq},
    )
    if form.run(
        actor,
        lambda call, data: commands.record_move(
            call, match_id, form.move(), hand_id, data["reason"]
        ),
    ):
        messages.success(request, _("The penalty is recorded."))
        return redirect("match", match_id)
    title = _("Penalise a foul in hand %(number)s") % {"number": sight.number_of(hand_id)}
    advice = _("A penalty ends the hand, and replaces any result that it had.")
    return ruling_page(request, sight, form, title, advice)


def ruling_page(
    request: HttpRequest,
    sight: Sight,
    form: CommandForm,
    title: str = "",
    advice: str = "",
    template: str = "scoresheet/ruling.html",
    **more: Any,
) -> HttpResponse:
    context = {"form": form, "title": title, "advice": advice, "back": _origin(request, sight)}
    return render(request, template, match_context(sight, "") | context | more, status=form.status)


def go_back(request: HttpRequest, sight: Sight) -> HttpResponse:
    return redirect(_origin(request, sight))


def _origin(request: HttpRequest, sight: Sight) -> str:
    if request.GET.get("from") == "desk":
        return sight.host.desk_url
    return reverse("match", args=[sight.match.stream])

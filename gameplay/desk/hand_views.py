"""A hand's own page, the corrections that start from it, swapped seats, and the history."""

from functools import partial
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from clubs.pages import posted
from gameplay.bots.positions import RULINGS
from gameplay.catalogue.card_drawing import say_with_cards
from gameplay.desk.forms import AgainForm, SeatsForm
from gameplay.desk.seats import mend_seats
from gameplay.matches import commands, corrections, premises, queries
from gameplay.matches.viewer import Action
from gameplay.rules.events import tell
from gameplay.scoresheet.forms import ReasonForm
from gameplay.scoresheet.history import history_of
from gameplay.scoresheet.views import go_back, match_context, ruling_page, viewer_for


@never_cache
@require_safe
def hand(request: HttpRequest, match_id: UUID, hand_id: UUID) -> HttpResponse:
    viewer = viewer_for(request, match_id)
    recorded = queries.standing_hand(viewer.match, hand_id)
    context = {
        **match_context(viewer, ""),
        "hand": recorded,
        "number": viewer.number_of(hand_id),
        "may_undo": not viewer.match.online or recorded.moves[-1]["type"] in RULINGS,
        "before": recorded.verdict,
        "after": corrections.todays_verdict(viewer.match.rules, recorded),
        "fouls": [foul for foul in queries.fouls_at([viewer.match]) if foul.hand == hand_id],
    }
    return render(request, "desk/hand.html", context)


@never_cache
def take_back(request: HttpRequest, match_id: UUID, hand_id: UUID) -> HttpResponse:
    viewer = viewer_for(request, match_id)
    form = ReasonForm(posted(request), rests_on=partial(premises.of_moves, match_id, hand_id))
    if form.run(
        viewer.actor, lambda ctx, data: commands.undo_move(ctx, match_id, hand_id, data["reason"])
    ):
        messages.success(request, _("The move is undone."))
        if queries.hands_of(viewer.match).filter(id=hand_id).exists():
            return redirect("hand", match_id, hand_id)
        return redirect("match", match_id)
    last = tell(viewer.match.rules.game, queries.standing_hand(viewer.match, hand_id).moves[-1])
    title = _("Undo the last move of hand %(number)s") % {"number": viewer.number_of(hand_id)}
    told = say_with_cards(viewer.match.rules.game, last, viewer.names)
    return ruling_page(request, viewer, form, title, told)


def again(request: HttpRequest, match_id: UUID, hand_id: UUID) -> HttpResponse:
    viewer = viewer_for(request, match_id, Action.RECORD)
    first = queries.standing_hand(viewer.match, hand_id).moves[0]
    form = AgainForm(
        posted(request),
        viewer,
        has_cards="hands" in first or "stock" in first,
        initial={"dealer": first.get("dealer")},
        rests_on=partial(premises.of_hands, match_id, hand_id),
    )
    if form.run(
        viewer.actor,
        lambda ctx, data: corrections.record_again(
            ctx, match_id, hand_id, data["dealer"], data.get("keep_cards", False), data["reason"]
        ),
    ):
        return redirect("pad", match_id, hand_id)
    title = _("Record hand %(number)s again") % {"number": viewer.number_of(hand_id)}
    advice = _("It goes back to its deal and keeps its place. Its old moves stay in the history.")
    return ruling_page(request, viewer, form, title, advice)


def adopt(request: HttpRequest, match_id: UUID, hand_id: UUID) -> HttpResponse:
    viewer = viewer_for(request, match_id)
    form = ReasonForm(posted(request), rests_on=partial(premises.of_moves, match_id, hand_id))
    if form.run(
        viewer.actor,
        lambda ctx, data: corrections.adopt_verdict(ctx, match_id, hand_id, data["reason"]),
    ):
        return go_back(request, viewer, _("Today's verdict was adopted"))
    advice = _("The moves of hand %(number)s stay, and count as today's rules judge them.")
    advice %= {"number": viewer.number_of(hand_id)}
    return ruling_page(request, viewer, form, _("Adopt today's verdict"), advice)


def seats(request: HttpRequest, match_id: UUID) -> HttpResponse:
    viewer = viewer_for(request, match_id, Action.RECORD)
    # Two referees who both correct it would otherwise swap them back.
    form = SeatsForm(posted(request), rests_on=partial(premises.of_hands, match_id), viewer=viewer)
    if form.run(
        viewer.actor,
        lambda ctx, data: mend_seats(
            ctx, match_id, data["one"], data["other"], data.get("hands", ()), data["reason"]
        ),
    ):
        return go_back(request, viewer, _("The points now go to those who played."))
    advice = _(
        "Let the two stay where they sit. Their names change places for the whole match, "
        "and every move stays as it was recorded."
    )
    return ruling_page(request, viewer, form, _("Mend swapped seats"), advice)


@never_cache
@require_safe
def history(request: HttpRequest, match_id: UUID) -> HttpResponse:
    viewer = viewer_for(request, match_id)
    context = {**match_context(viewer, "history"), "entries": history_of(viewer.match)[::-1]}
    return render(request, "desk/history.html", context)

"""A hand's own page, the corrections that start from it, swapped seats, and the history."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from clubs.access.permissions import actor_of
from clubs.pages import posted
from gameplay.desk.forms import AgainForm, SeatsForm
from gameplay.desk.seats import mend_seats
from gameplay.matches import commands, corrections, queries
from gameplay.rules.events import tell
from gameplay.scoresheet.forms import ReasonForm
from gameplay.scoresheet.history import history_of
from gameplay.scoresheet.views import match_context, ruling_page


@never_cache
@require_safe
def hand(request: HttpRequest, match_id: UUID, hand_id: UUID) -> HttpResponse:
    view = queries.referee_view(actor_of(request.user), match_id)
    recorded = queries.standing_hand(view.match, hand_id)
    context = {
        **match_context(view, ""),
        "hand": recorded,
        "number": view.number_of(hand_id),
        "before": recorded.verdict,
        "after": corrections.todays_verdict(view.match.rules, recorded),
        "fouls": [foul for foul in queries.fouls_at([view.match]) if foul.hand == hand_id],
    }
    return render(request, "desk/hand.html", context)


@never_cache
def take_back(request: HttpRequest, match_id: UUID, hand_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    view = queries.referee_view(actor, match_id)
    form = ReasonForm(posted(request), initial={"expected": view.seq})
    if form.run(
        actor, lambda ctx, data: commands.undo_move(ctx, match_id, hand_id, data["reason"])
    ):
        messages.success(request, _("The move is undone."))
        if queries.hands_of(view.match).filter(id=hand_id).exists():
            return redirect("hand", match_id, hand_id)
        return redirect("match", match_id)
    last = tell(view.match.rules.game, queries.standing_hand(view.match, hand_id).moves[-1])
    title = _("Undo the last move of hand %(number)s") % {"number": view.number_of(hand_id)}
    return ruling_page(request, view, form, title, last.say(_, view.names))


def again(request: HttpRequest, match_id: UUID, hand_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    view = queries.referee_view(actor, match_id)
    first = queries.standing_hand(view.match, hand_id).moves[0]
    form = AgainForm(
        posted(request),
        names=view.names,
        has_cards="hands" in first or "stock" in first,
        initial={"dealer": first.get("dealer")},
    )
    if form.run(
        actor,
        lambda ctx, data: corrections.record_again(
            ctx, match_id, hand_id, data["dealer"], data.get("keep_cards", False), data["reason"]
        ),
    ):
        return redirect("pad", match_id, hand_id)
    title = _("Record hand %(number)s again") % {"number": view.number_of(hand_id)}
    advice = _("It goes back to its deal and keeps its place. Its old moves stay in the history.")
    return ruling_page(request, view, form, title, advice)


def adopt(request: HttpRequest, match_id: UUID, hand_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    view = queries.referee_view(actor, match_id)
    form = ReasonForm(posted(request))
    if form.run(
        actor, lambda ctx, data: corrections.adopt_verdict(ctx, match_id, hand_id, data["reason"])
    ):
        messages.success(request, _("Today's verdict was adopted"))
        return redirect("match", match_id)
    advice = _("The moves of hand %(number)s stay, and count as today's rules judge them.")
    advice %= {"number": view.number_of(hand_id)}
    return ruling_page(request, view, form, _("Adopt today's verdict"), advice)


def seats(request: HttpRequest, match_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    view = queries.referee_view(actor, match_id)
    # Two referees who both mend it would otherwise swap them back.
    form = SeatsForm(posted(request), initial={"expected": view.seq}, view=view)
    if form.run(
        actor,
        lambda ctx, data: mend_seats(
            ctx, match_id, data["one"], data["other"], data.get("hands", ()), data["reason"]
        ),
    ):
        messages.success(request, _("The points now go to those who played."))
        return redirect("match", match_id)
    advice = _(
        "Let the two stay where they sit. Their names change places for the whole match, "
        "and every move stays as it was recorded."
    )
    return ruling_page(request, view, form, _("Mend swapped seats"), advice)


@never_cache
@require_safe
def history(request: HttpRequest, match_id: UUID) -> HttpResponse:
    view = queries.referee_view(actor_of(request.user), match_id)
    context = {**match_context(view, "history"), "entries": history_of(view.match)[::-1]}
    return render(request, "desk/history.html", context)

"""The three ways to record a hand."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from clubs.access import actor_of
from clubs.pages import posted, press
from gameplay import commands, forms, queries
from gameplay.fold import RecordedHand
from gameplay.pad import pad_for
from gameplay.queries import Sight
from gameplay.rules.events import tell
from gameplay.rules.replay import replay_events
from gameplay.views.sheet import match_context

_PAD_FORMS: dict[str, type[forms.MoveForm]] = {
    "tap": forms.TapForm,
    "deal": forms.DealForm,
    "reveal": forms.RevealForm,
    "as_played": forms.AsPlayedForm,
    "tapped": forms.TappedForm,
}


@never_cache
def pad(request: HttpRequest, match_id: UUID, hand_id: UUID | None = None) -> HttpResponse:
    """Move by move. With `hand_id`, it mends an earlier hand and deals no new one."""
    actor = actor_of(request.user)
    sight = queries.referee_sight(actor, match_id)
    rules, names = sight.match.rules, sight.names
    sent = None
    if request.method == "POST":
        form_class = _PAD_FORMS.get(request.POST.get("form", ""), forms.TapForm)
        sent = form = form_class(request.POST, rules=rules, names=names)
        if form.run(
            actor, lambda call, data: commands.record_move(call, match_id, form.move(), hand_id)
        ):
            return redirect(request.path)
    # Read before the hand: if a move slips in between, the next tap is stale, not misplaced.
    seq = sight.seq
    hand = queries.recorded_hand(sight.match, hand_id)
    state = _state_of(sight, hand) if hand else {}
    context = {
        **match_context(sight, "pad"),
        **state,
        "seq": seq,
        "earlier": hand_id,
        "sent": sent,
        "forms": _forms_of(sight, seq, state, sent),
    }
    return render(request, "gameplay/pad.html", context, status=sent.status if sent else 200)


@require_POST
def undo(request: HttpRequest, match_id: UUID, hand_id: UUID) -> HttpResponse:
    press(request, lambda call: commands.undo_move(call, match_id, hand_id))
    hands = queries.hands_of(queries.match_to_referee(actor_of(request.user), match_id))
    last = hands.last()
    if last and last.id != hand_id and hands.filter(id=hand_id).exists():
        return redirect("pad", match_id, hand_id)
    return redirect("pad", match_id)


def points(request: HttpRequest, match_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    sight = queries.referee_sight(actor, match_id)
    form = forms.PointsForm(
        posted(request), rules=sight.match.rules, names=sight.names, initial={"expected": sight.seq}
    )
    if form.run(actor, lambda call, data: commands.record_move(call, match_id, form.move())):
        messages.success(request, _("The points are recorded."))
        return redirect("points", match_id)
    hands = sight.hands()
    in_progress = bool(hands) and hands[-1].outcome == "unfinished"
    context = {
        **match_context(sight, "points"),
        "form": form,
        "in_progress": in_progress,
        "number": len(hands) + (not in_progress),
        "hands": hands,
    }
    return render(request, "gameplay/points.html", context, status=form.status)


def upload(request: HttpRequest, match_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    sight = queries.referee_sight(actor, match_id)
    form = forms.UploadForm(posted(request), request.FILES or None)
    if answer := form.run(
        actor, lambda call, data: commands.upload_record(call, match_id, form.content())
    ):
        messages.success(request, _("Added: %(hands)s hands, %(events)s events.") % answer)
        if answer["skipped"]:
            told = _(
                "Its first %(skipped)s events were already in the match, and were not added again."
            )
            messages.warning(request, told % answer)
        return redirect("match", match_id)
    context = {**match_context(sight, "upload"), "form": form}
    return render(request, "gameplay/upload.html", context, status=form.status)


def _forms_of(
    sight: Sight, seq: int | None, state: dict[str, Any], sent: forms.MoveForm | None
) -> dict[str, forms.MoveForm]:
    initial = {"expected": seq, "dealer": state.get("dealer"), "seat": state.get("to_reveal")}
    made = {}
    for name, kind in _PAD_FORMS.items():
        own = initial
        if kind is forms.TappedForm and state.get("tapped_in"):
            own = initial | dict(zip(("type", "seat"), state["tapped_in"], strict=True))
        if sent and type(sent) is kind:
            made[name] = sent
        else:
            made[name] = kind(rules=sight.match.rules, names=sight.names, initial=own)
    played_out = state.get("unseen") and not any(seat.held for seat in state["table"].seats)
    if played_out and isinstance(reveal := made["reveal"], forms.RevealForm):
        reveal.ask_only_face_down()
    return made


def _state_of(sight: Sight, hand: RecordedHand) -> dict[str, Any]:
    rules = sight.match.rules
    played = replay_events(rules, hand.moves).hands[-1]
    verdict, table = played.verdict(), played.view(range(rules.seats))
    unseen = [
        seat
        for seat, view in enumerate(table.seats)
        if view.unnamed or (view.held and view.concealed is None)
    ]
    fouls = list(queries.fouls_in(sight.match, sight.hands(), sight.names))
    return {
        "hand": hand,
        "number": sight.number_of(hand.id),
        "over": played.over,
        "last_move": tell(rules.game, hand.moves[-1]),
        "table": table,
        "verdict": verdict,
        "fouls": [foul for foul in fouls if foul.hand == hand.id],
        **pad_for(rules.game, played)._asdict(),
        "dealer": played.succession().dealer if played.over else None,
        "unseen": unseen,
        "to_reveal": verdict.winner if verdict.winner in unseen else next(iter(unseen), None),
    }

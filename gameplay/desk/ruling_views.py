"""Ruling on what is in the queue: a foul, a call, an appeal."""

from functools import partial
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache

from clubs.pages import posted
from frame.refusals import Refused
from gameplay.appeals import calls, commands
from gameplay.appeals.models import Appeal, OpenCall
from gameplay.desk import fouls
from gameplay.desk.forms import AppealForm, AppealRulingForm, RemarkForm
from gameplay.matches import premises, queries
from gameplay.matches.corrections import judged
from gameplay.matches.queries import ListedFoul
from gameplay.matches.viewer import Action, Viewer
from gameplay.models import FoulKey
from gameplay.rules.events import tell
from gameplay.scoresheet.views import go_back, ruling_page, viewer_for

_MOVES_SHOWN = 4
_RULED = {
    "penalise": gettext_lazy("The penalty is recorded."),
    "dismiss": gettext_lazy("The foul is dismissed. The hand stays as it was played."),
    "restore": gettext_lazy("The foul is open again."),
}


@never_cache
def foul(
    request: HttpRequest, match_id: UUID, hand_id: UUID, move: int, seat: int, code: str
) -> HttpResponse:
    viewer, foul_key = viewer_for(request, match_id), FoulKey(move, seat, code)
    form = RemarkForm(
        posted(request),
        rests_on=lambda: premises.of_foul(fouls.foul_at(viewer.match, hand_id, foul_key)),
    )
    # Without a ruling, the desk has sent its remark on to this page.
    ruling = request.POST.get("ruling", "")
    if ruling in fouls.RULINGS and form.run(
        viewer.actor,
        lambda ctx, data: fouls.RULINGS[ruling](ctx, match_id, hand_id, foul_key, data["reason"]),
    ):
        return go_back(request, viewer, _RULED[ruling])
    found = fouls.foul_at(viewer.match, hand_id, foul_key)
    evidence = _evidence(viewer, found, foul_key) if found else {}
    return ruling_page(request, viewer, form, template="desk/foul.html", foul=found, **evidence)


def answer(request: HttpRequest, match_id: UUID) -> HttpResponse:
    viewer = viewer_for(request, match_id)
    times = OpenCall.objects.filter(stream=match_id).values_list("time", flat=True)
    form = RemarkForm(posted(request), rests_on=lambda: premises.of_call(times.first()))
    if form.run(viewer.actor, lambda ctx, data: calls.answer_call(ctx, match_id, data["reason"])):
        return go_back(request, viewer, _("The call was answered"))
    advice = _("The table leaves the queue. Your remark stays in the match's history.")
    return ruling_page(request, viewer, form, _("Answer the call"), advice)


def appeal(request: HttpRequest, match_id: UUID, hand_id: UUID) -> HttpResponse:
    viewer = viewer_for(request, match_id)
    title = _("File an appeal against hand %(number)s") % {"number": viewer.number_of(hand_id)}
    form = AppealForm(
        posted(request), viewer, rests_on=partial(premises.of_hands, match_id, hand_id)
    )
    if form.run(
        viewer.actor,
        lambda ctx, data: commands.file_appeal(ctx, match_id, hand_id, data["seat"], data["text"]),
    ):
        return go_back(request, viewer, _("The appeal is filed. The chief referee rules on it."))
    if deadline := commands.deadline_for(viewer.match, hand_id):
        advice = _("The deadline is %(deadline)s.") % {"deadline": commands.local_time(deadline)}
    else:
        advice = _("Appeals close %(minutes)s minutes after the result is confirmed.") % {
            "minutes": viewer.competition.appeal_minutes
        }
    return ruling_page(request, viewer, form, title, advice)


def appeal_ruling(request: HttpRequest, match_id: UUID, number: int) -> HttpResponse:
    viewer = viewer_for(request, match_id, Action.RULE_ON_APPEAL)
    filed = commands.listed(Appeal.objects.filter(stream=match_id, seq=number), [viewer.match])
    if not filed:
        raise Http404
    form = AppealRulingForm(
        posted(request), rests_on=partial(premises.of_hands, match_id, filed[0].hand)
    )
    if form.run(
        viewer.actor,
        lambda ctx, data: commands.rule_on_appeal(
            ctx,
            match_id,
            number,
            data["ruling"] != "rejected",
            data["reason"],
            data["ruling"] == "upheld",
        ),
    ):
        if form.cleaned_data["ruling"] == "upheld" and filed[0].hand_number and viewer.is_referee:
            messages.success(request, _("The appeal is upheld. Now correct the hand."))
            return redirect("hand", match_id, filed[0].hand)
        return go_back(request, viewer, _("The ruling is recorded."))
    advice = _("An upheld appeal stays on the desk until you correct its hand.")
    title = _("Rule on the appeal")
    return ruling_page(request, viewer, form, title, advice, "desk/appeal.html", appeal=filed[0])


def _evidence(viewer: Viewer, found: ListedFoul, foul_key: FoulKey) -> dict[str, Any]:
    """The moves that led to the foul, and what a penalty would do to the points."""
    rules, hand = viewer.match.rules, queries.standing_hand(viewer.match, found.hand)
    numbered = list(enumerate(hand.moves[: found.move], 1))[-_MOVES_SHOWN:]
    try:
        penalised = judged(rules, hand.id, [*hand.moves, fouls.penalty_for(foul_key)])
    except Refused:
        penalised = None
    return {
        "moves": [(number, tell(rules.game, move)) for number, move in numbered],
        "before": hand.verdict,
        "after": penalised,
        "replaces_penalty": any(move["type"] == "penalty" for move in hand.moves),
    }

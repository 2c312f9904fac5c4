from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from clubs.access.permissions import actor_of
from clubs.pages import posted
from gameplay.matches import queries
from gameplay.matches.corrections import correct_points
from gameplay.scoresheet.forms import PointsForm
from gameplay.scoresheet.views import ruling_page
from ledger.forms import reason_field


def correct(request: HttpRequest, match_id: UUID, hand_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    view = queries.referee_view(actor, match_id)
    hand = get_object_or_404(queries.hands_of(view.match), id=hand_id)
    initial = {f"points{seat}": delta for seat, delta in enumerate(hand.deltas)}
    form = PointsForm(
        posted(request),
        rules=view.match.rules,
        names=view.names,
        initial={**initial, "winner": hand.winner, "expected": view.seq},
    )
    form.fields["reason"] = reason_field(_("Reason"), required=True)
    if form.run(
        actor,
        lambda ctx, data: correct_points(ctx, match_id, hand_id, form.move(), data["reason"]),
    ):
        messages.success(request, _("The points are corrected."))
        return redirect("match", match_id)
    title = _("Correct the points of hand %(number)s") % {"number": view.number_of(hand_id)}
    advice = _("These points take the hand's place. What it said before stays in the history.")
    return ruling_page(request, view, form, title, advice)

"""The coach's panel, which a replay's script asks for until it is ready."""

from django.contrib.auth.decorators import login_not_required
from django.core.signing import BadSignature
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import get_language, gettext
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST

from clubs.access.permissions import actor_of
from frame.jsonlines import MIB
from frame.refusals import Refused
from gameplay.matches.viewer import Action, viewer_of
from gameplay.review.accuracy import count_for_players
from gameplay.review.commands import ask_for_reviews
from gameplay.review.limits import TooMany
from gameplay.review.panel import panel_of
from gameplay.review.tickets import read_ticket
from ledger import jobs
from ledger.feed.caching import Cache
from ledger.models import Job

_panels: Cache[str] = Cache(8 * MIB, lambda html: 2 * len(html))


@login_not_required
@gzip_page
@require_POST
def coach(request: HttpRequest) -> HttpResponse:
    signed = request.POST.get("ticket", "")
    try:
        play, names, source = read_ticket(signed)
    except BadSignature:
        return _refused(request, gettext("Load the page again, then ask the coach."), 400)
    match = source and viewer_of(actor_of(request.user), source[0], Action.READ).match
    try:
        found = ask_for_reviews(request, [play])
    except Refused as refusal:
        return _refused(request, refusal.say(gettext), 429 if isinstance(refusal, TooMany) else 400)
    if isinstance(found, Job):
        context = {"job": found, "waiting": jobs.waiting_for(found)}
        return render(request, "review/progress.html", context, status=202)
    (review,) = found
    if match and source:
        count_for_players(match, source[1], play, review)

    def draw() -> str:
        return render_to_string("review/panel.html", panel_of(play, review, names))

    return HttpResponse(_panels.get((signed, get_language()), lambda: None, draw))


def _refused(request: HttpRequest, message: str, status: int) -> HttpResponse:
    return render(request, "review/progress.html", {"problem": message}, status=status)

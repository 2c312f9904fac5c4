"""Replaying a match, or a record file that anybody opens."""

from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe

from clubs.pages import posted
from gameplay.matches.downloads import record_file
from gameplay.matches.viewer import Action, Viewer
from gameplay.replay.files import OpenedFile, seal
from gameplay.replay.forms import FileForm, PlaceInFileForm
from gameplay.replay.outline import Bookmark, HandLine, Outline
from gameplay.replay.page_data import ReplayPage
from gameplay.scoresheet.views import match_context, viewer_for


@login_not_required
@require_safe
def replay_start(request: HttpRequest, match_id: UUID) -> HttpResponse:
    viewer = viewer_for(request, match_id, Action.READ)
    if numbers := _outline_of(viewer).numbers:
        return redirect("replay", match_id, numbers[0], 1)
    return render(request, "replay/match.html", match_context(viewer, "replay"))


@login_not_required
@gzip_page
@never_cache
@require_safe
def replay(request: HttpRequest, match_id: UUID, number: int, move: int = 0) -> HttpResponse:
    """Without `move`, the hand's last."""
    viewer = viewer_for(request, match_id, Action.READ)
    hand = viewer.hand_numbered(number)
    rulings = [foul for each in viewer.hands() if each.id == hand.id for foul in each.fouls]
    base = reverse("replay", args=[match_id])
    page = ReplayPage(viewer.match.rules, viewer.names, _outline_of(viewer), base)
    context = page.context(request, Bookmark(number, move), hand.moves, rulings)
    return render(request, "replay/match.html", match_context(viewer, "replay") | context)


@login_not_required
@never_cache
@require_safe
def download(request: HttpRequest, match_id: UUID) -> HttpResponse:
    return record_file(viewer_for(request, match_id, Action.READ))


@login_not_required
@gzip_page
def open_record(request: HttpRequest) -> HttpResponse:
    form = FileForm(posted(request), request.FILES or None)
    if not form.is_valid():
        return render(request, "replay/open.html", {"form": form}, status=form.status)
    opened = form.cleaned_data["record"]
    return _show_file(request, opened, Bookmark(1, 1), seal(opened))


@login_not_required
@gzip_page
@require_POST
def hand_of_record(request: HttpRequest) -> HttpResponse:
    form = PlaceInFileForm(request.POST, request.FILES)
    if not form.is_valid():
        raise BadRequest
    data = form.cleaned_data
    return _show_file(request, data["sealed"], Bookmark(data["hand"], data["move"]))


def _show_file(
    request: HttpRequest, opened: OpenedFile, place: Bookmark, sealed: str = ""
) -> HttpResponse:
    if place.hand > len(opened.hands):
        raise Http404
    page = ReplayPage(opened.rules, opened.names, Outline(opened.lines), "#")
    context = page.context(request, place, opened.hands[place.hand - 1])
    return render(request, "replay/file.html", context | {"sealed": sealed})


def _outline_of(viewer: Viewer) -> Outline:
    return Outline(
        [
            HandLine(
                hand.outcome,
                hand.winner,
                hand.deltas,
                sorted({foul["move"] for foul in hand.fouls}),
                may_open=not hand.is_redacted,
            )
            for hand in viewer.hands()
        ]
    )

"""Replaying a match, or a record file that anybody opens."""

from collections.abc import Mapping
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_http_methods, require_safe

from clubs.pages import posted
from frame.refusals import Refused
from gameplay.matches.downloads import record_file
from gameplay.matches.notes import PlacedNotes, notes_in, place_notes
from gameplay.matches.scopes import of_match
from gameplay.matches.viewer import Action, Viewer
from gameplay.move_notes.panel import writing_panel
from gameplay.move_notes.showing import ShownNote, shown_notes
from gameplay.replay.files import OpenedArchive, OpenedFile, key_of, seal
from gameplay.replay.forms import FileForm, PlaceInFileForm
from gameplay.replay.outline import Bookmark, HandLine, Outline
from gameplay.replay.page_data import ReplayPage
from gameplay.scoresheet.views import match_context, viewer_for
from ledger.feed.responses import cached_view

_START = Bookmark(1, 1)


@login_not_required
@require_safe
def replay_start(request: HttpRequest, match_id: UUID) -> HttpResponse:
    viewer = viewer_for(request, match_id, Action.READ)
    if numbers := _outline_of(viewer, {}).numbers:
        return redirect("replay", match_id, numbers[0], 1)
    return render(request, "replay/match.html", match_context(viewer, "replay"))


@login_not_required
@gzip_page
@require_safe
@cached_view(of_match)
def replay(request: HttpRequest, match_id: UUID, number: int, move: int = 0) -> HttpResponse:
    """Without `move`, the hand's last."""
    viewer = viewer_for(request, match_id, Action.READ)
    hand = viewer.hand_numbered(number)
    rulings = [foul for each in viewer.hands() if each.id == hand.id for foul in each.fouls]
    base = reverse("replay", args=[match_id])
    match = viewer.match
    stored = notes_in(match_id, viewer.is_of_club)
    notes = {each.id: place_notes(each, stored) for each in viewer.visible_hands.values()}
    page = ReplayPage(match.rules, viewer.names, _outline_of(viewer, notes), base, match.by_totals)
    shown = shown_notes(notes[hand.id].by_move, viewer.actor if viewer.is_of_club else None)
    place = Bookmark(number, move)
    context = page.context(request, place, hand.moves, rulings, shown, (match_id, hand.id))
    context["writing"] = writing_panel(viewer, number, move or len(hand.moves), notes[hand.id])
    return render(request, "replay/match.html", match_context(viewer, "replay") | context)


@login_not_required
@require_safe
@cached_view(of_match)
def download(request: HttpRequest, match_id: UUID) -> HttpResponse:
    return record_file(viewer_for(request, match_id, Action.READ))


@login_not_required
@gzip_page
def open_record(request: HttpRequest) -> HttpResponse:
    form = FileForm(posted(request), request.FILES or None)
    if not form.is_valid():
        return render(request, "replay/open.html", {"form": form}, status=form.status)
    return _show_new_file(request, form.cleaned_data["record"])


@login_not_required
@gzip_page
@require_http_methods(["GET", "HEAD", "POST"])
def hand_of_record(request: HttpRequest) -> HttpResponse:
    """A GET gives an empty page, whose script sends the file that the browser holds."""
    if request.method != "POST":
        return render(request, "replay/file.html")
    form = PlaceInFileForm(request.POST, request.FILES)
    if not form.is_valid():
        raise BadRequest
    (opened, key), number = form.cleaned_data["sealed"], form.cleaned_data["hand"]
    if isinstance(opened, OpenedFile) or number is None:
        return _show_file(
            request, opened, key, Bookmark(number or 1, form.cleaned_data["move"] or 0)
        )
    if number > len(opened.matches):
        raise Http404
    match = opened.matches[number - 1]
    try:
        file = match.open()
    except Refused as refusal:
        return _show_file(request, opened, key, problem=refusal.say(gettext))
    place = gettext("Round %(round)s, table %(table)s") % match._asdict()
    return _show_new_file(request, file._replace(heading=file.heading._replace(place=place)))


def _show_new_file(request: HttpRequest, opened: OpenedFile | OpenedArchive) -> HttpResponse:
    sealed = seal(opened)
    return _show_file(request, opened, key_of(sealed), sealed=sealed)


def _show_file(
    request: HttpRequest,
    opened: OpenedFile | OpenedArchive,
    key: str,
    place: Bookmark = _START,
    **more: str,
) -> HttpResponse:
    base = f"{reverse('hand_of_record')}#{key}/"
    context = {"key": key, "base": base, **more}
    if isinstance(opened, OpenedArchive):
        return render(request, "replay/archive.html", context | {"archive": opened})
    if place.hand > len(opened.hands):
        raise Http404
    lines = [
        line._replace(noted_moves=[move for move, _ in comments])
        for line, comments in zip(opened.lines, opened.comments, strict=True)
    ]
    page = ReplayPage(opened.rules, opened.names, Outline(lines), base, opened.by_totals)
    notes = {move: [ShownNote(text)] for move, text in opened.comments[place.hand - 1]}
    shown = page.context(request, place, opened.hands[place.hand - 1], notes=notes)
    return render(request, "replay/file.html", context | shown | {"heading": opened.heading})


def _outline_of(viewer: Viewer, notes: Mapping[UUID, PlacedNotes]) -> Outline:
    return Outline(
        [
            HandLine(
                hand.outcome,
                hand.winner,
                hand.deltas,
                sorted({foul["move"] for foul in hand.fouls}),
                may_open=not hand.is_redacted,
                noted_moves=list(notes[hand.id].by_move) if hand.id in notes else (),
            )
            for hand in viewer.hands()
        ]
    )

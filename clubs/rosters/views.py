"""The import's two steps, for members and for entries alike: choose the files, then the preview."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from clubs.access.permissions import May, actor_of
from clubs.pages import club_context
from clubs.queries import club_for
from clubs.rosters.downloads import download
from clubs.rosters.exporting import members_table
from clubs.rosters.forms import ListForm, PreviewForm
from clubs.rosters.importing import MemberImport
from clubs.rosters.planning import ImportOptions
from clubs.rosters.preview_page import fingerprint, preview_context
from clubs.rosters.rows import read_rows
from clubs.rosters.uploads import open_files, pack, unpack
from frame.refusals import Refused
from ledger.long_requests import long_running
from sheets.files import ListFile

Show = Callable[[dict[str, Any]], HttpResponse]


@long_running
@never_cache
def import_members(request: HttpRequest, club_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    context = club_context(actor, club_for(actor, club_id, May.ORGANIZE), "members")
    return import_page(
        request,
        MemberImport(club_id),
        lambda more: render(request, "rosters/members.html", context | more),
        redirect("members", club_id),
    )


@long_running
@require_safe
def export_members(request: HttpRequest, club_id: UUID, kind: str) -> HttpResponse:
    club = club_for(actor_of(request.user), club_id, May.SEE_DETAILS)
    return download(club.name, members_table(club), kind)


def import_page(
    request: HttpRequest,
    target: MemberImport,
    show: Show,
    onward: HttpResponse,
) -> HttpResponse:
    if request.method != "POST":
        return show({"form": ListForm()})
    listing, as_guests = ListForm(request.POST, request.FILES), "as_guests" in request.POST
    try:
        if "packed" in request.POST:
            files = unpack(request.POST["packed"])
            if "back" not in request.POST:
                return _answer_preview(request, target, files, show) or onward
            text = next((file.content for file in files if file.is_pasted), "")
            return show({"form": ListForm(initial={"text": text}), "as_guests": as_guests})
        if listing.is_valid():
            files = open_files(request.FILES.getlist("lists"), listing.cleaned_data["text"])
            reading = read_rows(files, {})
            if reading.unread and not reading.guesses:
                raise reading.unread[0]
            context = preview_context(target, reading, {}, ImportOptions(as_guests=as_guests))
            page = show(context | {"form": PreviewForm(initial={"packed": pack(files)})})
            return _with_status(page, 400 if reading.unread else 200)
    except Refused as refusal:
        listing.add_error(None, refusal.say(_))
    return _with_status(show({"form": listing, "as_guests": as_guests}), 400)


def _answer_preview(
    request: HttpRequest, target: MemberImport, files: list[ListFile], show: Show
) -> HttpResponse | None:
    """The preview again, or None once the rows are imported."""
    form = PreviewForm(request.POST)
    answers, options = form.answers(), form.options()
    reading = read_rows(files, answers)
    now, seen = fingerprint(reading), request.POST.get("read_as", "")
    is_read_again = now != seen
    if now.partition(".")[0] != seen.partition(".")[0]:
        # A choice goes by its row's index, which may now be another row's.
        options = replace(options, choices={})
    asked = (guess for *_where, guess in reading.guesses if guess.is_ambiguous)
    if is_read_again or "again" in request.POST or reading.unread:
        form = PreviewForm(initial={"packed": request.POST["packed"]})
    elif unanswered := [guess for guess in asked if answers.get(guess.key) != guess.value]:
        told = _("Nothing was imported. Answer this first: %(question)s")
        form.add_error(None, told % {"question": unanswered[0].question.say(_)})
    elif answer := form.run(
        actor_of(request.user), lambda ctx, data: target.run(ctx, reading.rows, options)
    ):
        messages.success(request, target.summary(answer).say(_))
        return None
    context = preview_context(target, reading, answers, options)
    return _with_status(show(context | {"form": form, "is_read_again": is_read_again}), form.status)


def _with_status(response: HttpResponse, status: int) -> HttpResponse:
    response.status_code = status
    return response

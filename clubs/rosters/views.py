"""The import's two steps, for members and for entries alike: choose the files, then the preview."""

from collections.abc import Callable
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
from clubs.rosters.forms import ListForm, PreviewForm, rows_from
from clubs.rosters.importing import MemberImport
from clubs.rosters.planning import ImportOptions
from clubs.rosters.previews import OUTCOMES, preview_of
from clubs.rosters.rows import ImportRow, pack, unpack
from frame.refusals import Refused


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


@require_safe
def export_members(request: HttpRequest, club_id: UUID, kind: str) -> HttpResponse:
    club = club_for(actor_of(request.user), club_id, May.SEE_DETAILS)
    return download(club.name, members_table(club), kind)


def import_page(
    request: HttpRequest,
    target: MemberImport,
    show: Callable[[dict[str, Any]], HttpResponse],
    onward: HttpResponse,
) -> HttpResponse:
    if request.method != "POST":
        return show({"form": ListForm()})
    listing = ListForm(request.POST, request.FILES)
    try:
        if "rows" in request.POST:
            rows, form = unpack(request.POST["rows"]), PreviewForm(request.POST)
            if _imported(request, form, target, rows):
                return onward
            return _with_status(show(_preview(target, rows, form, form.options())), form.status)
        if listing.is_valid():
            rows = rows_from(request.FILES.getlist("lists"), listing.cleaned_data["text"])
            form = PreviewForm(initial={"rows": pack(rows)})
            return show(_preview(target, rows, form, ImportOptions()))
    except Refused as refusal:
        listing.add_error(None, refusal.say(_))
    return _with_status(show({"form": listing}), 400)


def _imported(
    request: HttpRequest, form: PreviewForm, target: MemberImport, rows: list[ImportRow]
) -> bool:
    answer = form.run(
        actor_of(request.user), lambda ctx, data: target.run(ctx, rows, form.options())
    )
    if answer:
        told = _(
            "Imported. New members: %(added)s. Already known: %(matched)s. Updated: %(changed)s."
        )
        messages.success(request, told % answer)
    return bool(answer)


def _preview(
    target: MemberImport, rows: list[ImportRow], form: PreviewForm, options: ImportOptions
) -> dict[str, Any]:
    preview = preview_of(target.plan(rows, options))
    for row in preview["rows"]:
        row |= {"label": OUTCOMES[row["outcome"]], "choice": options.choices.get(row["index"])}
    counts = [(OUTCOMES[key], count) for key, count in preview["counts"].items() if count]
    return {"form": form, "preview": preview, "counts": counts, "options": options}


def _with_status(response: HttpResponse, status: int) -> HttpResponse:
    response.status_code = status
    return response

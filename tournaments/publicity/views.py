"""The organizer's pages for announcements and pictures, and the pictures themselves."""

from functools import partial
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from clubs.access.permissions import May
from clubs.pages import run_button
from frame.images import LARGEST_PICTURE
from ledger.feed.responses import cached_view
from ledger.forms import CommandForm
from ledger.store import Answer, CommandContext
from ledger.versions import Premise
from tournaments import scopes
from tournaments.pages import TournamentPage
from tournaments.publicity import announcements, pictures
from tournaments.publicity.forms import AnnouncementForm, PictureForm


def announcements_page(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id, May.ORGANIZE)
    if page.submit("post", AnnouncementForm, announcements.post_announcement):
        messages.success(request, _("The announcement is posted."))
        return page.to("announcements")
    listed = announcements.announcements_of(page.id)
    return page.show("publicity/announcements.html", "event", announcements=listed)


@require_POST
def remove_announcement(
    request: HttpRequest, tournament_id: UUID, announcement_id: UUID
) -> HttpResponse:
    page = TournamentPage(request, tournament_id)
    run_button(
        request, lambda ctx: announcements.remove_announcement(ctx, page.id, announcement_id)
    )
    return page.to("announcements")


def pictures_page(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id, May.ORGANIZE)
    stored, rows = pictures.pictures_of(page.id), []
    for kind in pictures.KINDS:
        rests_on = partial(_premises, page.id, kind)
        files = request.FILES if request.POST.get("form") == kind else None
        upload = page.form(kind, PictureForm, files=files, rests_on=rests_on)
        removal = page.form(f"remove-{kind}", CommandForm, rests_on=rests_on)
        if page.run(upload, partial(_upload, page.id, kind)) or page.run(
            removal, partial(_remove, page.id, kind)
        ):
            messages.success(request, _("Saved."))
            return page.to("pictures")
        rows.append((kind, pictures.KINDS[kind].name, stored.get(kind), upload, removal))
    return page.show("publicity/pictures.html", "event", rows=rows)


@login_not_required
@require_safe
@cached_view(scopes.of_standings)
def picture(request: HttpRequest, tournament_id: UUID, picture: str) -> HttpResponse:
    return pictures.picture_response(tournament_id, picture)


def _premises(tournament: UUID, kind: str, state: object) -> list[Premise]:
    return [Premise(pictures.KINDS[kind].name, "", pictures.pictures_of(tournament).get(kind))]


def _upload(tournament: UUID, kind: str, ctx: CommandContext, data: dict[str, Any]) -> Answer:
    return pictures.set_picture(ctx, tournament, kind, data["file"].read(LARGEST_PICTURE + 1))


def _remove(tournament: UUID, kind: str, ctx: CommandContext, data: dict[str, Any]) -> Answer:
    return pictures.remove_picture(ctx, tournament, kind)

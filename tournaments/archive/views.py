"""A tournament's Archive page, and the administrator's page of imports."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from clubs.access.permissions import actor_of, require_administrator
from clubs.pages import posted, run_button_once
from frame.refusals import Refused
from frame.uploads import limited_file_field
from ledger.forms import SITE, CommandForm
from ledger.store import Answer, CommandContext
from tournaments.archive.exporting import export_archive
from tournaments.archive.format import LARGEST_ARCHIVE, SUFFIX, Archive
from tournaments.archive.importing import hide_import, import_archive
from tournaments.archive.models import Import
from tournaments.archive.queries import import_of
from tournaments.models import Tournament
from tournaments.pages import TournamentPage
from tournaments.queries import tournament_to_read, tournaments

ARCHIVE_TYPE = "application/zip"


class ArchiveForm(CommandForm):
    archive = limited_file_field(
        LARGEST_ARCHIVE,
        _("The file is larger than 60 MiB."),
        label=_("Archive"),
        help_text=_("A *.paiju.zip file of at most 60 MiB."),
    )


@login_not_required
@require_safe
def archive_page(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id)
    command = f"paiju verify {file_name(page.tournament)}"
    return page.show(
        "archive/archive.html", "archive", imported=import_of(page.id), command=command
    )


@login_not_required
@require_safe
def download(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    try:
        return archive_file(actor_of(request.user), tournament_id)
    except Refused:
        return redirect("archive", tournament_id)


def imports(request: HttpRequest) -> HttpResponse:
    actor = actor_of(request.user)
    require_administrator(actor)
    form = ArchiveForm(posted(request), request.FILES or None)

    def run_import(ctx: CommandContext, data: dict[str, Any]) -> Answer:
        archive = Archive(data["archive"].read(LARGEST_ARCHIVE + 1))
        return {"added": import_archive(actor, archive).added}

    if answer := form.run(actor, run_import):
        if answer["added"]:
            messages.success(request, _("The archive passed its checks, and is imported."))
        else:
            messages.success(request, _("This tournament is here already."))
        return redirect("imports")
    shown = tournaments().filter(stream__in=Import.objects.filter(shown=True).values("pk"))
    context = {"form": form, "imported": shown}
    return render(request, "archive/imports.html", context, status=form.status)


@require_POST
def hide(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    require_administrator(actor)
    done = gettext("The tournament is off this site, and its names are erased.")
    run_button_once(request, SITE, lambda: hide_import(actor, tournament_id), done)
    return redirect("imports")


def archive_file(actor: str, tournament_id: UUID) -> HttpResponse:
    name = file_name(tournament_to_read(actor, tournament_id))
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(export_archive(actor, tournament_id), ARCHIVE_TYPE, headers=headers)


def file_name(tournament: Tournament) -> str:
    """Plain ASCII, since it gets typed after `paiju verify`."""
    return f"{tournament.fingerprint[:8]}{SUFFIX}"

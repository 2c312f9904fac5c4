"""A tournament's Archive page, and the administrator's page of imports."""

from functools import partial
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from clubs.access.permissions import actor_of, may_read, require_administrator
from clubs.pages import posted, run_button_once
from frame.refusals import Refused
from frame.uploads import limited_file_field
from ledger import store
from ledger.archives import LARGEST_ARCHIVE, SUFFIX
from ledger.feed.responses import cached_view
from ledger.forms import SITE, CommandForm
from ledger.long_requests import long_running, may_wait
from ledger.store import Answer, CommandContext
from tournaments.archive.exporting import export_archive, is_for_members, tournament_to_export
from tournaments.archive.format import Archive
from tournaments.archive.importing import hide_import, import_archive, publish_import
from tournaments.archive.name_check import unsealed_names
from tournaments.archive.names import changes_since_finish
from tournaments.archive.queries import import_of, imported
from tournaments.domain.events import TournamentFinished
from tournaments.kept_files import kept_response
from tournaments.models import Tournament
from tournaments.pages import TournamentPage
from tournaments.scopes import of_tournament

ARCHIVE_TYPE = "application/zip"
_OUTCOMES = {
    "added": _("The archive passed its checks. Only you can see it until you publish it."),
    "corrected": _(
        "The corrected archive passed its checks, and replaces the earlier results. "
        "Compare its new fingerprint with the organizer's."
    ),
    "renamed": _("The results are here already. The names are brought up to date."),
    "unchanged": _("This tournament is here already."),
}


class ArchiveForm(CommandForm):
    archive = limited_file_field(
        LARGEST_ARCHIVE,
        _("The file is larger than 60 MiB."),
        label=_("Archive"),
        help_text=_("A *.paiju.zip file of at most 60 MiB."),
    )


@login_not_required
@require_safe
@cached_view(of_tournament)
def archive_page(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    page = TournamentPage(request, tournament_id)
    tournament = page.tournament
    if not tournament.fingerprint:
        return page.show("archive/archive.html", "archive")
    recorded = list(store.read(page.id))
    finishes = [event for event in recorded if isinstance(event.fact, TournamentFinished)]
    changes = changes_since_finish(tournament, recorded)
    return page.show(
        "archive/archive.html",
        "archive",
        imported=import_of(page.id),
        command=f"paiju verify {file_name(tournament)}",
        for_members=is_for_members(tournament),
        is_member=may_read(page.actor, tournament.club, public=False),
        is_sealed=changes is not None,
        about_names=[unsealed_names()] if changes is None else [each.told() for each in changes],
        earlier=finishes[-2::-1],
    )


@may_wait
@login_not_required
@require_safe
def download(request: HttpRequest, tournament_id: UUID) -> HttpResponseBase:
    try:
        return archive_file(request, actor_of(request.user), tournament_id)
    except Refused:
        return redirect("archive", tournament_id)


@long_running
def imports(request: HttpRequest) -> HttpResponse:
    actor = actor_of(request.user)
    require_administrator(actor)
    form = ArchiveForm(posted(request), request.FILES or None)

    def run_import(ctx: CommandContext, data: dict[str, Any]) -> Answer:
        archive = Archive(data["archive"].read(LARGEST_ARCHIVE + 1))
        outcome, proof = import_archive(actor, archive)
        return {"outcome": outcome, "other_names": len(proof.name_changes or ())}

    if answer := form.run(actor, run_import):
        messages.success(request, _OUTCOMES[answer["outcome"]])
        if answer["other_names"]:
            messages.warning(
                request,
                _("Some names have changed since the finish. Its Archive tab lists them."),
            )
        return redirect("imports")
    context = {"form": form, "imported": imported()}
    return render(request, "archive/imports.html", context, status=form.status)


@require_POST
def publish(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    actor, public = actor_of(request.user), bool(request.POST.get("public"))
    require_administrator(actor)
    done = gettext("Anyone can see it now.") if public else gettext("Only you can see it now.")
    run_button_once(request, SITE, lambda: publish_import(actor, tournament_id, public), done)
    return redirect("imports")


@require_POST
def hide(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    require_administrator(actor)
    done = gettext("The tournament is off this site, and its names are erased.")
    run_button_once(request, SITE, lambda: hide_import(actor, tournament_id), done)
    return redirect("imports")


def archive_file(request: HttpRequest, actor: str, tournament_id: UUID) -> HttpResponseBase:
    tournament = tournament_to_export(actor, tournament_id)
    disposition = content_disposition_header(True, file_name(tournament)) or ""
    headers = {"Content-Type": ARCHIVE_TYPE, "Content-Disposition": disposition}
    make = partial(export_archive, actor, tournament_id)
    return kept_response(request, tournament, "archive", make, headers)


def file_name(tournament: Tournament) -> str:
    """Plain ASCII, since it gets typed after `paiju verify`."""
    return f"{tournament.fingerprint[:8]}{SUFFIX}"

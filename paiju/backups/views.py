"""The administrator's pages: backing up, USB copies, and restoring."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from clubs.access import permissions
from clubs.accounts import invitations
from clubs.pages import posted, run_button_once
from frame.errors import error_page
from frame.refusals import Refused
from ledger import jobs
from ledger.feed.streams import live_page
from ledger.forms import SITE
from ledger.models import Job
from ledger.store import Answer, CommandContext
from paiju.backups import erasing, folder, restoring, revocations, schedule, usb_copy
from paiju.backups import jobs as backup_jobs
from paiju.backups.forms import FolderForm, RestoreForm, UploadForm
from paiju.backups.locks import backups_lock
from paiju.backups.restoring import Restored
from paiju.operations.scopes import of_jobs

_shows_a_form = require_http_methods(["GET", "HEAD", "POST"])


@_shows_a_form
@live_page(of_jobs)
def backups(request: HttpRequest) -> HttpResponse:
    _require_administrator(request)
    actor, target = permissions.actor_of(request.user), usb_copy.chosen()
    form = FolderForm(posted(request), stored=_stored_folder)
    # On a server, a page must not choose where on its disk the files go.
    is_laptop = bool(settings.LISTENS_ON)
    if is_laptop and form.is_bound and _choose_folder(actor, form):
        return redirect("backups")
    job = Job.objects.filter(kind=backup_jobs.JOB).last()
    context = {
        "backups": folder.backups_in(),
        "local_folder": folder.local_folder(),
        "job": job,
        "job_messages": jobs.told_of(job) if job else [],
        "is_laptop": is_laptop,
        "is_scheduled": schedule.running is not None,
        "problem": schedule.current_problem(),
        "form": form,
        "folder": target,
        "drives": usb_copy.plugged_in() if is_laptop else [],
    }
    return render(request, "backups/backups.html", context, status=form.status)


@require_POST
def back_up(request: HttpRequest) -> HttpResponse:
    _require_administrator(request)
    run_button_once(request, SITE, lambda: jobs.enqueue(backup_jobs.JOB))
    return redirect("backups")


@require_safe
@never_cache
def download(request: HttpRequest, name: str) -> FileResponse:
    _require_administrator(request)
    return as_download(name)


@_shows_a_form
def restore_stored(request: HttpRequest, name: str) -> HttpResponse:
    _require_administrator(request)
    backup = stored_backup(name)
    form = RestoreForm(posted(request), holds_data=backup_jobs.holds_data())
    return _restore_page(request, form, partial(restoring.restore_stored, backup), backup=backup)


@_shows_a_form
def restore_upload(request: HttpRequest) -> HttpResponse:
    _require_administrator(request)
    return _upload_page(request)


@login_not_required
@never_cache
@_shows_a_form
def restore_first(request: HttpRequest, token: str) -> HttpResponse:
    """A new laptop has no account yet, so the link that would create one may restore instead."""
    try:
        if not invitations.find(token).makes_administrator:
            raise PermissionDenied
    except Refused as refusal:
        advice = gettext("Sign in if it was you who used it. Otherwise ask for a new one.")
        return error_page(request, 410, refusal.code, refusal.say(gettext), advice)
    return _upload_page(request)


def stored_backup(name: str) -> folder.StoredBackup:
    for backup in folder.backups_in():
        if backup.path.stem == name:
            return backup
    raise Http404


def as_download(name: str) -> FileResponse:
    path = stored_backup(name).path
    # The schedule may not have got to this one yet. If it fails, the schedule says so.
    with suppress(Refused):
        erasing.erase_from(path, revocations.update())
    return FileResponse(path.open("rb"), as_attachment=True)


@backups_lock()
def _choose_folder(actor: str, form: FolderForm) -> bool:
    """The lock comes before the form's transaction, or play would wait for a backup to end."""
    if not form.run_once(actor, SITE, lambda data: usb_copy.choose(data["folder"])):
        return False
    try:
        usb_copy.copy_newest()
    except Refused as refusal:
        form.add_error("folder", refusal.say(gettext))
        return False
    schedule.forget_problem()
    return True


def _stored_folder() -> dict[str, Any]:
    target = usb_copy.chosen()
    return {"folder": target and target.parent}


def _upload_page(request: HttpRequest) -> HttpResponse:
    form = UploadForm(posted(request), request.FILES or None, holds_data=backup_jobs.holds_data())
    return _restore_page(request, form, restoring.restore_upload)


def _restore_page(
    request: HttpRequest, form: RestoreForm, restore: Callable[..., Restored], **context: Any
) -> HttpResponse:
    def run(ctx: CommandContext, data: dict[str, Any]) -> Answer:
        return {"restored": restore(**{box.name: data[box.name] for box in form.visible_fields()})}

    if answer := form.run(permissions.actor_of(request.user), run):
        return _after_restore(request, answer["restored"])
    return render(request, "backups/restore.html", {"form": form, **context}, status=form.status)


def _after_restore(request: HttpRequest, restored: Restored) -> HttpResponse:
    """Every session has ended."""
    logout(request)
    for line in restored.messages():
        messages.success(request, line.say(gettext))
    if token := invitations.invite_administrator():
        return redirect("invitation", token)
    messages.info(request, gettext("Everybody must sign in again."))
    return redirect("sign_in")


def _require_administrator(request: HttpRequest) -> None:
    permissions.require_administrator(permissions.actor_of(request.user))

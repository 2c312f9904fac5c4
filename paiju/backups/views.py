"""The administrator's pages: backing up, the stick, and restoring."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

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
from clubs.pages import posted
from frame.errors import error_page
from frame.refusals import Refused
from ledger import jobs
from ledger.models import Job
from paiju.backups import folder as shelf
from paiju.backups import format, restoring, schedule, usb_copy
from paiju.backups import jobs as keeping
from paiju.backups.forms import FolderForm, RestoreForm, UploadForm

_shows_a_form = require_http_methods(["GET", "HEAD", "POST"])


@_shows_a_form
def backups(request: HttpRequest) -> HttpResponse:
    _require_administrator(request)
    folder = usb_copy.chosen()
    form = FolderForm(posted(request), initial={"folder": folder and folder.parent})
    if schedule.running and form.is_valid():
        try:
            usb_copy.choose(form.cleaned_data["folder"])
        except Refused as refusal:
            form.add_error("folder", refusal.say(gettext))
        else:
            schedule.running.check()
            return redirect("backups")
    job = Job.objects.filter(kind=keeping.JOB).order_by("created").last()
    context = {
        "backups": shelf.backups_in(shelf.home()),
        "home": shelf.home(),
        "job": job,
        "told": jobs.told_of(job) if job else [],
        "schedule": schedule.running,
        "form": form,
        "folder": folder,
        "drives": usb_copy.plugged_in() if schedule.running else [],
    }
    return render(request, "backups/backups.html", context, status=form.status)


@require_POST
def back_up(request: HttpRequest) -> HttpResponse:
    _require_administrator(request)
    jobs.enqueue(keeping.JOB)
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
    form = RestoreForm(posted(request), holds_data=keeping.holds_data())
    return _restore_page(request, form, lambda: format.reading_path(backup.path), backup=backup)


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


def stored_backup(name: str) -> shelf.StoredBackup:
    for backup in shelf.backups_in(shelf.home()):
        if backup.path.stem == name:
            return backup
    raise Http404


def as_download(name: str) -> FileResponse:
    return FileResponse(stored_backup(name).path.open("rb"), as_attachment=True)


def _upload_page(request: HttpRequest) -> HttpResponse:
    form = UploadForm(posted(request), request.FILES or None, holds_data=keeping.holds_data())
    return _restore_page(
        request, form, lambda: nullcontext(format.Reader(form.cleaned_data["file"].file))
    )


def _restore_page(
    request: HttpRequest,
    form: RestoreForm,
    opening: Callable[[], AbstractContextManager[format.Reader]],
    **context: Any,
) -> HttpResponse:
    if form.is_valid():
        try:
            with opening() as backup:
                restored = restoring.restore(backup, form.cleaned_data.get("replace", False))
        except Refused as refusal:
            form.add_error(None, refusal.say(gettext))
        else:
            return _begin_again(request, restored)
    return render(request, "backups/restore.html", {"form": form, **context}, status=form.status)


def _begin_again(request: HttpRequest, restored: restoring.Restored) -> HttpResponse:
    """Every session has ended, and the accounts are now the backup's."""
    logout(request)
    for line in restored.told():
        messages.success(request, line.say(gettext))
    if token := invitations.invite_administrator():
        return redirect("invitation", token)
    messages.info(request, gettext("Sign in with the password that you had at that time."))
    return redirect("sign_in")


def _require_administrator(request: HttpRequest) -> None:
    permissions.require_administrator(permissions.actor_of(request.user))

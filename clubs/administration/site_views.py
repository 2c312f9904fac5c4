"""The administrator's list of clubs, and the page that hands over, closes or deletes one."""

from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from clubs.access import permissions
from clubs.access.permissions import actor_of
from clubs.accounts import invitations
from clubs.accounts.views import keep_link, link_context
from clubs.administration import commands, queries
from clubs.models import Club, Role
from clubs.pages import run_button
from clubs.queries import role_assignments
from frame.paging import page_of
from ledger.store import Answer, CommandContext, has_answered


@require_safe
def all_clubs(request: HttpRequest) -> HttpResponse:
    context = {"clubs": page_of(queries.all_clubs(actor_of(request.user)), request.GET.get("page"))}
    return render(request, "administration/all_clubs.html", context)


@never_cache
@require_safe
def club_status(request: HttpRequest, club_id: UUID) -> HttpResponse:
    if not permissions.may_close(actor_of(request.user), club_id):
        raise PermissionDenied
    context: dict[str, Any] = {
        "club": get_object_or_404(Club, id=club_id),
        "owners": role_assignments(club_id).filter(role=Role.OWNER),
        "closed": permissions.is_closed(club_id),
        "is_empty": commands.is_empty(club_id),
        "log": list(queries.log_of(club_id)),
        **link_context(request),
    }
    return render(request, "administration/status.html", context)


@require_POST
def invite_owner(request: HttpRequest, club_id: UUID) -> HttpResponse:
    permissions.require_administrator(actor_of(request.user))
    page = reverse("club_status", args=[club_id])

    def invite(ctx: CommandContext) -> Answer:
        if not has_answered(ctx, club_id):
            keep_link(request, invitations.invite_owner(ctx, club_id), page)
        return {"invited": True}

    run_button(request, invite)
    return redirect(page)


@require_POST
def set_closed(request: HttpRequest, club_id: UUID, closed: bool) -> HttpResponse:
    done = _("The club was closed") if closed else _("The club was opened again")
    run_button(request, lambda ctx: commands.set_closed(ctx, club_id, closed), done)
    return redirect("club_status", club_id)


@require_POST
def delete_club(request: HttpRequest, club_id: UUID) -> HttpResponse:
    run_button(request, lambda ctx: commands.delete_club(ctx, club_id), _("The club is deleted."))
    exists = Club.objects.filter(id=club_id).exists()
    return redirect("club_status", club_id) if exists else redirect("home")

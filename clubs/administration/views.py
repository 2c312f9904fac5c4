"""A club's own pages: its name and its staff."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from clubs import queries
from clubs.access import permissions
from clubs.access.permissions import May, actor_of
from clubs.accounts import invitations, roles
from clubs.accounts.forms import ClubForm, InvitationForm
from clubs.accounts.views import keep_link, link_context
from clubs.administration import commands
from clubs.models import Role
from clubs.pages import club_context, posted, run_button
from ledger.store import Answer, CommandContext


def new_club(request: HttpRequest) -> HttpResponse:
    actor = actor_of(request.user)
    permissions.require_administrator(actor)
    form = ClubForm(posted(request))
    if answer := form.run(actor, lambda ctx, data: commands.found_club(ctx, data["name"])):
        return redirect("members", answer["id"])
    context = {"form": form, "title": _("Create a club")}
    return render(request, "frame/form_page.html", context, status=form.status)


def rename_club(request: HttpRequest, club_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    club = queries.club_for(actor, club_id, May.APPOINT)

    def rename(ctx: CommandContext, data: dict[str, Any]) -> Answer:
        commands.rename_club(actor, club_id, data["name"])
        return data

    form = ClubForm(posted(request), initial={"name": club.name})
    if form.run(actor, rename):
        return redirect("club", club_id)
    context = {"form": form, "title": _("Rename the club")}
    return render(request, "frame/form_page.html", context, status=form.status)


@never_cache
def staff(request: HttpRequest, club_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    club = queries.club_for(actor, club_id, May.ORGANIZE)
    appointable = permissions.appointable_roles(actor, club_id)
    form = InvitationForm(posted(request), roles=appointable)
    if form.is_valid():
        token = invitations.invite(actor, club_id, form.cleaned_data["role"])
        return keep_link(request, token, redirect("staff", club_id))
    linked = queries.all_members_of(club_id).exclude(account=None).values("account")
    waiting = invitations.open_invitations().filter(club=club, person=None)
    context = {
        **club_context(actor, club, "staff"),
        # A member's account and link are on their own page.
        "assignments": queries.role_assignments(club_id).exclude(
            role=Role.MEMBER, account__in=linked
        ),
        "invitations": waiting.order_by("expires"),
        "roles": appointable,
        "form": form,
        **link_context(request),
    }
    return render(request, "administration/staff.html", context, status=form.status)


@require_POST
def revoke_role(request: HttpRequest, club_id: UUID, account_id: UUID) -> HttpResponse:
    done = _("The role is taken away.")
    run_button(request, lambda ctx: roles.revoke_role(ctx, club_id, account_id), done)
    if permissions.may(actor_of(request.user), May.ORGANIZE, club_id):
        return redirect("staff", club_id)
    return redirect("home")


@require_POST
def withdraw_invitation(request: HttpRequest, club_id: UUID, invitation_id: UUID) -> HttpResponse:
    invitations.withdraw(actor_of(request.user), club_id, invitation_id)
    messages.success(request, _("The link no longer works."))
    return redirect("staff", club_id)

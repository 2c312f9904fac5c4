"""A club's own pages: its name and its staff."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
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
from clubs.administration.queries import log_of
from clubs.models import Club, Role, RoleAssignment
from clubs.pages import club_context, posted, run_button, run_button_once
from frame.phrases import Phrase, phrase
from ledger.versions import Premise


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
    permissions.require(actor, May.APPOINT, club_id)
    form = ClubForm(posted(request), stored=lambda: {"name": Club.objects.get(id=club_id).name})
    if form.run_once(
        actor, club_id, lambda data: commands.rename_club(actor, club_id, data["name"])
    ):
        return redirect("club", club_id)
    context = {"form": form, "title": _("Rename the club")}
    return render(request, "frame/form_page.html", context, status=form.status)


@never_cache
def staff(request: HttpRequest, club_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    club = queries.club_for(actor, club_id, May.ORGANIZE)
    appointable = permissions.appointable_roles(actor, club_id)
    form = InvitationForm(posted(request), roles=appointable)

    def invite(data: dict[str, Any]) -> None:
        keep_link(request, invitations.invite(actor, club_id, data["role"]), request.path)

    if form.run_once(actor, club_id, invite):
        return redirect("staff", club_id)
    linked = queries.all_members_of(club_id).exclude(account=None).values("account")
    # A member's account and link are on their own page.
    assignments = queries.role_assignments(club_id).exclude(role=Role.MEMBER, account__in=linked)
    waiting = invitations.open_invitations().filter(club=club, person=None)
    context = {
        **club_context(actor, club, "staff"),
        "assignments": [(each, _premises_of(each)) for each in assignments],
        "invitations": [
            each for each in waiting.order_by("expires") if invitations.still_works(each)
        ],
        "former": set(linked.exclude(left=None).values_list("account", flat=True)),
        "log": list(log_of(club_id)),
        "roles": appointable,
        "form": form,
        **link_context(request),
    }
    return render(request, "administration/staff.html", context, status=form.status)


@require_POST
def revoke_role(request: HttpRequest, club_id: UUID, account_id: UUID) -> HttpResponse:
    permissions.require(actor_of(request.user), May.ORGANIZE, club_id)
    held = queries.role_assignments(club_id).filter(account=account_id)
    run_button(
        request,
        lambda ctx: roles.revoke_role(ctx, club_id, account_id),
        _("The role is taken away."),
        lambda: [premise for each in held.all() for premise in _premises_of(each)],
    )
    if permissions.may(actor_of(request.user), May.ORGANIZE, club_id):
        return redirect("staff", club_id)
    return redirect("home")


@require_POST
def withdraw_invitation(request: HttpRequest, club_id: UUID, invitation_id: UUID) -> HttpResponse:
    actor, done = actor_of(request.user), _("The link no longer works.")
    permissions.require(actor, May.ORGANIZE, club_id)
    run_button_once(
        request, club_id, lambda: invitations.withdraw(actor, club_id, invitation_id), done
    )
    return redirect("staff", club_id)


def _premises_of(assignment: RoleAssignment) -> list[Premise]:
    with translation.override(None):
        role = Phrase(str(assignment.get_role_display()), {})
    return [Premise(phrase("Role"), role)]

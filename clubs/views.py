"""A club's own pages: its name, its members and its staff."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from clubs import access, commands, invitations, queries
from clubs.access import May, actor_of
from clubs.forms import ClubForm, InvitationForm, MemberForm, MembersForm
from clubs.models import Club, Role
from clubs.pages import posted, press
from frame.addresses import is_loopback
from ledger.store import Answer, Call


def club_context(actor: str, club: Club, tab: str) -> dict[str, Any]:
    return {
        "club": club,
        "tab": tab,
        "me": access.person_of(actor, club.id),
        "may_referee": access.may(actor, May.REFEREE, club.id),
        "may_organize": access.may(actor, May.ORGANIZE, club.id),
        "may_appoint": access.may(actor, May.APPOINT, club.id),
    }


def new_club(request: HttpRequest) -> HttpResponse:
    actor = actor_of(request.user)
    access.require_administrator(actor)
    form = ClubForm(posted(request))
    if answer := form.run(actor, lambda call, data: commands.found_club(call, data["name"])):
        return redirect("members", answer["id"])
    context = {"form": form, "title": _("Create a club")}
    return render(request, "frame/form_page.html", context, status=form.status)


def rename_club(request: HttpRequest, club_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    club = queries.club_for(actor, club_id, May.APPOINT)

    def rename(call: Call, data: dict[str, Any]) -> Answer:
        commands.rename_club(actor, club_id, data["name"])
        return data

    form = ClubForm(posted(request), initial={"name": club.name})
    if form.run(actor, rename):
        return redirect("club", club_id)
    context = {"form": form, "title": _("Rename the club")}
    return render(request, "frame/form_page.html", context, status=form.status)


def members(request: HttpRequest, club_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    club = queries.club_for(
        actor, club_id, May.SEE_CLUB if posted(request) is None else May.ORGANIZE
    )
    form = MembersForm(posted(request))
    if answer := form.run(
        actor,
        lambda call, data: commands.add_members(call, club_id, data["names"], data["namesakes"]),
    ):
        messages.success(request, _("Members added: %(count)s.") % {"count": len(answer["people"])})
        return redirect("members", club_id)
    context = {
        **club_context(actor, club, "members"),
        "members": queries.members_of(club_id),
        "form": form,
    }
    return render(request, "clubs/members.html", context, status=form.status)


def member(request: HttpRequest, club_id: UUID, person_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    club = queries.club_for(actor, club_id, May.ORGANIZE)
    found = get_object_or_404(queries.members_of(club_id), person_id=person_id)

    def rename(call: Call, data: dict[str, Any]) -> Answer:
        return commands.save_members(call, club_id, [{"person": person_id, "name": data["name"]}])

    form = MemberForm(posted(request), initial={"name": found.person.name})
    if form.run(actor, rename):
        return redirect("members", club_id)
    context = {**club_context(actor, club, "members"), "member": found, "form": form}
    return render(request, "clubs/member.html", context, status=form.status)


@require_POST
def remove_member(request: HttpRequest, club_id: UUID, person_id: UUID) -> HttpResponse:
    done = _("The member has left the club. Past results stay.")
    press(request, lambda call: commands.remove_member(call, club_id, person_id), done)
    return redirect("members", club_id)


@never_cache
def staff(request: HttpRequest, club_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    club = queries.club_for(actor, club_id, May.ORGANIZE)
    roles = [role for role in Role if access.may(actor, access.to_appoint(role), club_id)]
    form = InvitationForm(posted(request), roles=roles)
    if form.is_valid():
        token = invitations.invite(actor, club_id, form.cleaned_data["role"])
        # Shown once on the next page, so that reloading makes no further link.
        request.session["link"] = request.build_absolute_uri(reverse("invitation", args=[token]))
        return redirect("staff", club_id)
    context = {
        **club_context(actor, club, "staff"),
        "posts": queries.posts_of(club_id),
        "invitations": invitations.open_invitations().filter(club=club).order_by("expires"),
        "roles": roles,
        "form": form,
        "link": request.session.pop("link", None),
        "link_is_local": is_loopback(split_domain_port(request.get_host())[0]),
    }
    return render(request, "clubs/staff.html", context, status=form.status)


@require_POST
def revoke_role(request: HttpRequest, club_id: UUID, account_id: UUID) -> HttpResponse:
    done = _("The role is taken away.")
    press(request, lambda call: commands.revoke_role(call, club_id, account_id), done)
    if access.may(actor_of(request.user), May.ORGANIZE, club_id):
        return redirect("staff", club_id)
    return redirect("home")


@require_POST
def withdraw_invitation(request: HttpRequest, club_id: UUID, invitation_id: UUID) -> HttpResponse:
    invitations.withdraw(actor_of(request.user), club_id, invitation_id)
    messages.success(request, _("The link no longer works."))
    return redirect("staff", club_id)

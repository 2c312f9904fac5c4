"""One member's page and its buttons."""

from collections.abc import Callable
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from clubs import queries
from clubs.access import permissions
from clubs.access.permissions import May, actor_of
from clubs.accounts import invitations, roles
from clubs.accounts.views import keep_link, link_context
from clubs.members import commands, listing, merging, premises
from clubs.members.forms import DetailsForm
from clubs.members.people import everyone_in, merged_into, profile_in
from clubs.models import Club, Profile
from clubs.names.pinyin import reading_of
from clubs.pages import club_context, posted, run_button, run_button_once
from frame.refusals import Refused
from ledger.forms import CommandForm, Premises
from ledger.versions import Premise

MOST_CANDIDATES = 30


@never_cache
def member(request: HttpRequest, club_id: UUID, person_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    permissions.require_self_or(actor, May.SEE_DETAILS, club_id, person_id)
    if request.method == "POST":
        permissions.require(actor, May.ORGANIZE, club_id)
    club, profile = Club.objects.get(id=club_id), profile_in(club_id, person_id)
    columns = club.columns if profile.number else []
    form = DetailsForm(
        posted(request),
        columns,
        profile,
        stored=lambda: DetailsForm.values_of(profile_in(club_id, person_id)),
    )
    if form.run(
        actor, lambda ctx, data: commands.change_details(ctx, club_id, person_id, form.details())
    ):
        messages.success(request, _("Saved."))
        return redirect("member", club_id, person_id)
    context = {
        **club_context(actor, club, "members"),
        **link_context(request),
        "member": profile,
        "staff_role": roles.staff_role_of(profile),
        "reading": reading_of(profile.person.name, profile.person.reading),
        "extra": [(heading, profile.extra.get(heading, "")) for heading in columns],
        "duplicates": merged_into(club_id, person_id),
        "form": form,
        "premises": {
            "membership": premises.of_membership(profile),
            "account": premises.of_account(profile),
            "publicity": premises.of_publicity(profile),
            "identity": premises.of_identity(profile),
        },
    }
    return render(request, "members/member.html", context, status=form.status)


@require_POST
def remove_member(request: HttpRequest, club_id: UUID, person_id: UUID) -> HttpResponse:
    rests_on = _rests_on(request, club_id, person_id, premises.of_membership)
    done = _("The member has left the club. Past results stay.")
    keep = bool(request.POST.get("keep_role"))
    run_button(
        request, lambda ctx: commands.remove_member(ctx, club_id, person_id, keep), done, rests_on
    )
    return redirect("member", club_id, person_id)


@require_POST
def rejoin_member(request: HttpRequest, club_id: UUID, person_id: UUID) -> HttpResponse:
    rests_on = _rests_on(request, club_id, person_id, premises.of_membership)
    done = _("The member is back on the list.")
    run_button(request, lambda ctx: commands.rejoin_member(ctx, club_id, person_id), done, rests_on)
    return redirect("member", club_id, person_id)


@require_POST
def set_public(request: HttpRequest, club_id: UUID, person_id: UUID) -> HttpResponse:
    actor, public = actor_of(request.user), bool(request.POST.get("public"))
    permissions.require_self_or(actor, May.ORGANIZE, club_id, person_id)
    run_button_once(
        request,
        club_id,
        lambda: commands.set_public(actor, club_id, person_id, public),
        _("Saved."),
        lambda: premises.of_publicity(profile_in(club_id, person_id)),
    )
    return redirect("member", club_id, person_id)


@require_POST
def invite_member(request: HttpRequest, club_id: UUID, person_id: UUID) -> HttpResponse:
    rests_on = _rests_on(request, club_id, person_id, premises.of_account)
    page = reverse("member", args=[club_id, person_id])

    def invite() -> None:
        keep_link(
            request, invitations.invite_member(actor_of(request.user), club_id, person_id), page
        )

    run_button_once(request, club_id, invite, rests_on=rests_on)
    return redirect(page)


@require_POST
def unlink_account(request: HttpRequest, club_id: UUID, person_id: UUID) -> HttpResponse:
    rests_on = _rests_on(request, club_id, person_id, premises.of_account)
    done = _("The account is no longer this member's.")
    run_button(request, lambda ctx: roles.unlink_account(ctx, club_id, person_id), done, rests_on)
    return redirect("member", club_id, person_id)


@never_cache
@require_safe
def find_duplicate(request: HttpRequest, club_id: UUID, person_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    club = queries.club_for(actor, club_id, May.ORGANIZE)
    profile, query = profile_in(club_id, person_id), request.GET.get("q", "").strip()
    if query:
        found = listing.search(everyone_in(club_id), query, in_details=True)
    else:
        found = listing.possible_duplicates_of(profile)
    context = {
        **club_context(actor, club, "members"),
        "member": profile,
        "query": query,
        "candidates": [each for each in found if each != profile][:MOST_CANDIDATES],
    }
    return render(request, "members/find_duplicate.html", context)


@never_cache
def merge(request: HttpRequest, club_id: UUID, person_id: UUID, duplicate_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    club = queries.club_for(actor, club_id, May.ORGANIZE)
    form = CommandForm(
        posted(request), rests_on=lambda: premises.of_merge(club_id, person_id, duplicate_id)
    )
    if form.run(actor, lambda ctx, data: merging.merge(ctx, club_id, person_id, duplicate_id)):
        messages.success(request, _("The two are merged. You can undo it on this page."))
        return redirect("member", club_id, person_id)
    shown = [profile_in(club_id, person_id), profile_in(club_id, duplicate_id)]
    obstacle = ""
    try:
        shown.append(merging.merged(club_id, person_id, duplicate_id)[0])
    except Refused as refusal:
        obstacle = refusal.say(_)
    context = {
        **club_context(actor, club, "members"),
        "member": shown[0],
        "duplicate": shown[1],
        "shown": shown,
        "extra": [(name, [each.extra.get(name, "") for each in shown]) for name in club.columns],
        "obstacle": obstacle,
        "form": form,
    }
    return render(request, "members/merge.html", context, status=form.status)


@require_POST
def undo_merge(
    request: HttpRequest, club_id: UUID, person_id: UUID, duplicate_id: UUID
) -> HttpResponse:
    done = _("The merge is undone. They are two entries again.")
    rests_on = _rests_on(request, club_id, person_id, premises.of_identity)
    run_button(
        request,
        lambda ctx: merging.undo_merge(ctx, club_id, person_id, duplicate_id),
        done,
        rests_on,
    )
    return redirect("member", club_id, person_id)


def _rests_on(
    request: HttpRequest, club: UUID, person: UUID, premises_of: Callable[[Profile], list[Premise]]
) -> Premises:
    """What an organizer's button on this person's page rests on."""
    permissions.require(actor_of(request.user), May.ORGANIZE, club)
    return lambda: premises_of(profile_in(club, person))

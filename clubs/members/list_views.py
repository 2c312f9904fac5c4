"""The members' list, adding to it, and its columns."""

from functools import partial
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from clubs import queries
from clubs.access import permissions
from clubs.access.permissions import May, actor_of
from clubs.members import columns, commands, listing, premises
from clubs.members.forms import ColumnForm, DetailsForm
from clubs.pages import club_context, posted
from frame.paging import page_of

_GROUPS = {
    "present": gettext_lazy("Present members"),
    "former": gettext_lazy("Former members"),
    "guests": gettext_lazy("Guests"),
    "online_guests": gettext_lazy("Guests at online tables"),
    "doubles": gettext_lazy("Same name or phone"),
}


@never_cache
@require_safe
def members(request: HttpRequest, club_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    club = queries.club_for(actor, club_id, May.SEE_CLUB)
    show, query, sort = (request.GET.get(name, "") for name in ("show", "q", "sort"))
    show = show or "present"
    if show not in _GROUPS:
        raise Http404
    sees_details = permissions.may(actor, May.SEE_DETAILS, club_id)
    found = listing.listed(actor, club_id, show, query, sort)
    page = page_of(found, request.GET.get("page"))
    own_columns = club.columns if sees_details else []
    context = {
        **club_context(actor, club, "members"),
        "count": queries.members_of(club_id).count(),
        "groups": _GROUPS,
        "show": show,
        "query": query,
        "sort": sort,
        "sees_details": sees_details,
        "headings": _headings(show, sees_details, own_columns),
        "page": page,
        "rows": [(each, [each.extra.get(name, "") for name in own_columns]) for each in page],
    }
    return render(request, "members/members.html", context)


def new_member(request: HttpRequest, club_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    club = queries.club_for(actor, club_id, May.ORGANIZE)
    form = DetailsForm(
        posted(request), club.columns, None, initial={"joined": timezone.localdate()}
    )
    if answer := form.run(
        actor,
        lambda ctx, data: commands.add_people(ctx, club_id, [form.details()], data["namesakes"]),
    ):
        messages.success(request, _("Members added: %(count)s.") % {"count": 1})
        if "another" in request.POST:
            return redirect("new_member", club_id)
        return redirect("member", club_id, answer["people"][0])
    context = {**club_context(actor, club, "members"), "form": form}
    return render(request, "members/new_member.html", context, status=form.status)


def own_columns(request: HttpRequest, club_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    club = queries.club_for(actor, club_id, May.ORGANIZE)
    chosen = request.POST.get("column", "")

    def change(data: dict[str, Any]) -> None:
        if not chosen:
            columns.add_column(actor, club_id, data["heading"])
        elif "remove" in request.POST:
            columns.remove_column(actor, club_id, chosen)
        else:
            columns.rename_column(actor, club_id, chosen, data["heading"])

    # If its column is gone, what was typed is kept in the box for a new one.
    shown_as = chosen if chosen in club.columns else ""
    forms = {
        heading: ColumnForm(
            posted(request) if heading == shown_as else None,
            initial={"heading": heading},
            rests_on=partial(premises.of_columns, club_id),
            auto_id=f"column-{place}-%s",
        )
        for place, heading in enumerate([*club.columns, ""])
    }
    if forms[shown_as].run_once(actor, club_id, change):
        messages.success(request, _("Saved."))
        return redirect("member_columns", club_id)
    context = {
        **club_context(actor, club, "members"),
        "forms": [*forms.items()],
        "premises": premises.of_columns(club_id),
    }
    return render(request, "members/columns.html", context, status=forms[shown_as].status)


def _headings(show: str, sees_details: bool, own: list[str]) -> list[tuple[str, Any]]:
    shown = listing.COLUMNS if sees_details else listing.OPEN_COLUMNS
    labels = DetailsForm.base_fields
    return [
        *((name, labels[name].label) for name in shown if name != "left" or show != "present"),
        *((f"extra:{heading}", heading) for heading in own),
    ]

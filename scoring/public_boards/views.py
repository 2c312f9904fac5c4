"""The page that anyone may read, and the one on which the club decides so."""

from functools import partial
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from clubs.access.permissions import May, actor_of
from clubs.pages import club_context, run_button
from clubs.queries import club_for
from frame.paging import page_of
from frame.qr_codes import qr_code, site_for_phones
from ledger.feed.responses import cached_view
from scoring.public_boards.commands import set_boards_public
from scoring.public_boards.queries import are_public, boards_of, of_boards


@login_not_required
@require_safe
@cached_view(of_boards)
def boards(request: HttpRequest, club_id: UUID) -> HttpResponse:
    of_boards(request, club_id)
    asked = request.GET
    found = boards_of(club_id, asked)
    context = {
        "club": found.club,
        "boards": found,
        "leaders": page_of(found.leaders, asked.get("page")),
        "ratings": page_of(found.ratings, asked.get("ratings")),
    }
    return render(request, "public_boards/boards.html", context)


def publish(request: HttpRequest, club_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    club = club_for(actor, club_id, May.ORGANIZE)
    if request.method == "POST":
        public = request.POST.get("public") == "yes"
        run_button(request, partial(set_boards_public, club=club_id, public=public), _("Saved."))
        return redirect("publish_boards", club_id)
    is_public, site = are_public(club_id), site_for_phones(request, "")
    link = site + reverse("boards", args=[club_id])
    context = {
        **club_context(actor, club, "seasons"),
        "is_public": is_public,
        "link": link,
        "code": qr_code(link) if is_public and site else "",
    }
    return render(request, "public_boards/publish.html", context)

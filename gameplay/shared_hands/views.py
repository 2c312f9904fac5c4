"""A shared hand as its visitor gets it, and the organizer's pages for the links."""

from functools import partial
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe

from clubs.access.permissions import May, actor_of
from clubs.pages import club_context, posted, run_button
from clubs.queries import club_for
from frame.errors import error_page
from frame.paging import page_of
from frame.qr_codes import qr_code, site_for_phones
from gameplay.matches.club_hands import ended_hands
from gameplay.matches.competition import competition_of
from gameplay.matches.headings import Headings
from gameplay.matches.notes import club_notes_on, is_released, place_notes
from gameplay.move_notes.forms import of_notes
from gameplay.move_notes.views import hand_page, organizers_hand
from gameplay.shared_hands import commands
from gameplay.shared_hands.forms import SharingForm
from gameplay.shared_hands.models import SharedHand
from gameplay.shared_hands.queries import links_of, shown_by

LINKS_A_PAGE = 20


@login_not_required
@gzip_page
@require_safe
@never_cache
def shared_hand(request: HttpRequest, token: str, move: int = 1) -> HttpResponse:
    if shown := shown_by(token):
        return shown.page(request, reverse("shared_hand", args=[token]), move)
    return _spent(request)


@login_not_required
@require_safe
@never_cache
def shared_record(request: HttpRequest, token: str) -> HttpResponse:
    shown = shown_by(token)
    return shown.record() if shown else _spent(request)


@never_cache
def share_hand(request: HttpRequest, match_id: UUID, hand_id: UUID) -> HttpResponse:
    hand = organizers_hand(request, match_id, hand_id)
    club, form = hand.match.club, SharingForm(posted(request), rests_on=partial(of_notes, hand))
    if answer := form.run(
        actor_of(request.user),
        lambda ctx, data: commands.share_hand(ctx, club, hand_id, data["with_names"]),
    ):
        return redirect(f"{request.path}#shared-{answer['id']}")
    site = site_for_phones(request, competition_of(hand.match).hall_address)
    links = {link.with_names: link for link in links_of(club).filter(hand=hand_id)}
    notes = place_notes(hand.recorded, club_notes_on([hand_id])).on_moves
    releases = links[True].releases if True in links else None
    more = {
        "nameless": _to_send(request, links.get(False), site),
        "named": _to_send(request, links.get(True), site),
        "new_notes": [n for n in notes if releases is None or not is_released(n, releases)],
    }
    return hand_page(request, "shared_hands/share.html", hand, form, **more)


@never_cache
@require_safe
def shared_links(request: HttpRequest, club_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    club, headings = club_for(actor, club_id, May.ORGANIZE), Headings()
    page = page_of(links_of(club_id), request.GET.get("page"), size=LINKS_A_PAGE)
    hands = ended_hands(club_id, [link.hand for link in page])
    rows = [(link, hand := hands.get(link.hand), hand and hand.title(headings)) for link in page]
    context = club_context(actor, club, "hands") | {"page": page, "rows": rows}
    return render(request, "shared_hands/links.html", context)


@require_POST
def revoke_link(request: HttpRequest, club_id: UUID, shared_id: UUID) -> HttpResponse:
    club_for(actor_of(request.user), club_id, May.ORGANIZE)
    done = _("The link is revoked.")
    run_button(request, lambda ctx: commands.revoke_link(ctx, club_id, shared_id), done)
    return redirect("shared_links", club_id)


def _to_send(request: HttpRequest, link: SharedHand | None, site: str) -> dict[str, Any] | None:
    if link is None:
        return None
    address = site + link.path if site else request.build_absolute_uri(link.path)
    return {"link": link, "address": address, "code": site and qr_code(address)}


def _spent(request: HttpRequest) -> HttpResponse:
    advice = _("It was revoked, or its hand is being corrected. Ask whoever sent it.")
    return error_page(request, 403, "spent_link", _("This link no longer works."), advice)

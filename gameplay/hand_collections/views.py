"""Reading a collection, and replaying its hands."""

from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from clubs.access.permissions import May, actor_of, may, rights_of
from clubs.models import Club
from frame.qr_codes import qr_code, site_for_phones
from gameplay.hand_collections.drawing import draw_chapter
from gameplay.hand_collections.models import Collection
from gameplay.hand_collections.queries import chapters_of, collection_to_read, has_unpublished
from gameplay.hand_collections.scopes import of_collection
from gameplay.matches.club_hands import ended_hands
from gameplay.move_notes.showing import each_shown
from gameplay.replay.alone import LoneHand
from ledger.feed.responses import cached_view


@login_not_required
@gzip_page
@require_safe
@cached_view(of_collection)
def read_collection(request: HttpRequest, collection_id: UUID) -> HttpResponse:
    actor = actor_of(request.user)
    collection = collection_to_read(actor, collection_id)
    granted = rights_of(actor, collection.club).granted
    is_of_club = May.SEE_CLUB in granted
    chapters = chapters_of(collection, is_of_club)
    notes = [note for chapter in chapters for note in chapter.notes.on_moves]
    shown = each_shown(notes, actor if is_of_club else None)
    drawn = [draw_chapter(chapter, shown) for chapter in chapters]
    site = site_for_phones(request, "")
    context = {
        "collection": collection,
        "club": Club.objects.get(id=collection.club),
        "hands": drawn,
        "games": {each.game.id: each.game for each in drawn}.values(),
        "is_of_club": is_of_club,
        "may_organize": May.ORGANIZE in granted,
        "has_unpublished": is_of_club and has_unpublished(chapters),
        "code": site and qr_code(site + request.path),
    }
    return render(request, "hand_collections/collection.html", context)


@login_not_required
@gzip_page
@require_safe
@cached_view(of_collection)
def replay(request: HttpRequest, collection_id: UUID, hand_id: UUID, move: int = 1) -> HttpResponse:
    collection, hand = _collected(request, collection_id, hand_id)
    base = reverse("collected_hand", args=[collection_id, hand_id])
    back = f"{reverse('collection', args=[collection_id])}#hand-{hand_id}"
    return hand.page(request, base, move, back, collection.title)


@login_not_required
@require_safe
@cached_view(of_collection)
def record(request: HttpRequest, collection_id: UUID, hand_id: UUID) -> HttpResponse:
    return _collected(request, collection_id, hand_id)[1].record()


def _collected(
    request: HttpRequest, collection_id: UUID, hand_id: UUID
) -> tuple[Collection, LoneHand]:
    """As a visitor gets it. The club's own links lead to the whole match."""
    actor = actor_of(request.user)
    collection = collection_to_read(actor, collection_id)
    entry = get_object_or_404(collection.entries, hand=hand_id)
    hand = ended_hands(collection.club, [hand_id]).get(hand_id)
    if hand and (entry.published or may(actor, May.SEE_CLUB, collection.club)):
        return collection, LoneHand.named(hand, entry.releases)
    raise Http404

"""A table's views as they are sent: once, or as a stream of each that differs from the last."""

import threading
from collections.abc import Callable, Hashable
from functools import cache
from typing import Any
from uuid import UUID

import msgspec
from cachetools import LRUCache
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import translation
from django.utils.cache import add_never_cache_headers

from clubs.access.permissions import actor_of
from clubs.topics import CLUB, MEMBERS
from gameplay.matches.queries import match_of
from gameplay.matches.viewer import Action, viewer_of
from gameplay.models import Match
from gameplay.online import presence, storage
from gameplay.online.devices import device_of
from gameplay.online.player_view import PlayerView, view_of
from gameplay.online.seat_links import seat_at
from gameplay.online.seen_hands import MOST_SEATS_KEPT
from gameplay.rules.observation import NO_SEAT
from gameplay.topics import TOURNAMENT
from ledger.feed.looks import once_a_look
from ledger.feed.responses import wants_stream
from ledger.feed.scopes import Scope, ScopeFinder
from ledger.feed.streams import LONGEST_SECONDS, open_stream, with_time
from ledger.feed.topics import STREAM, topic

# A view as the page has it, or as the API does.
Shape = Callable[[PlayerView], dict[str, Any]]

# It takes no subclass of `str`, such as a template gives.
_JSON = msgspec.json.Encoder(enc_hook=lambda value: str.__str__(str(value)))
_match_of = once_a_look(match_of)
_last_texts: LRUCache[Hashable, tuple[PlayerView, str]] = LRUCache(MOST_SEATS_KEPT)
_lock = threading.Lock()


@cache
def of_seat(shape: Shape) -> ScopeFinder:
    def scope(request: HttpRequest, match_id: UUID) -> Scope:
        seated = seat_at(device_of(request), _match_of(match_id))
        presence.note(seated.link)
        audience = presence.SeatAudience(seated.link, request.LANGUAGE_CODE)
        link = topic(storage.SEAT_LINK, seated.link)
        return _scope(request, shape, seated.match, seated.seat, audience, link)

    return scope


@cache
def of_onlooker(shape: Shape) -> ScopeFinder:
    def scope(request: HttpRequest, match_id: UUID) -> Scope:
        match = viewer_of(actor_of(request.user), match_id, Action.READ).match
        storage.online_of(match)
        public = topic(TOURNAMENT, match.tournament or match_id)
        return _scope(request, shape, match, NO_SEAT, request.LANGUAGE_CODE, public)

    return scope


def view_text(request: HttpRequest, scope_of: ScopeFinder, match_id: UUID) -> str:
    return with_time(scope_of(request, match_id).shown_version())


def send_view(
    request: HttpRequest, scope_of: ScopeFinder, match_id: UUID, seconds: float = LONGEST_SECONDS
) -> HttpResponseBase:
    if request.method == "GET" and wants_stream(request):
        return open_stream(request, scope_of, {"match_id": match_id}, seconds)
    response = HttpResponse(view_text(request, scope_of, match_id), "application/json")
    add_never_cache_headers(response)
    return response


def _scope(
    request: HttpRequest, shape: Shape, match: Match, seat: int, audience: Hashable, access: str
) -> Scope:
    def shown() -> str:
        return _text_of(view_of(match, seat), shape, request.LANGUAGE_CODE)

    own = (topic(storage.TABLE, match.stream), topic(STREAM, match.stream))
    club = (topic(CLUB, match.club), topic(MEMBERS, match.club))
    return Scope((*own, *club, access), audience, shown, follows_moves=True, sends_view=True)


def _text_of(view: PlayerView, shape: Shape, language: str) -> str:
    """One seat's answer to a claim leaves the others' views as they were."""
    key = (view.match.stream, view.seat, shape, language)
    with _lock:
        earlier, text = _last_texts.get(key, (None, ""))
    # After the match a page also says where to go next, which is no part of the view.
    if view.phase == "over" or view != earlier:
        # The watcher's thread has no language of its own.
        with translation.override(language):
            text = _JSON.encode(shape(view)).decode()
        with _lock:
            _last_texts[key] = view, text
    return text

"""Sending a selection, from a page or the API."""

from collections.abc import Iterator
from itertools import chain, islice
from threading import BoundedSemaphore

from django.http import (
    Http404,
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    StreamingHttpResponse,
)
from django.utils.translation import gettext as _

from clubs.access.permissions import May, actor_of, may
from clubs.rosters.downloads import attachment_headers
from frame.errors import error_page
from gameplay.hand_search.exporting import WRITERS, Download
from gameplay.hand_search.queries import found_matches
from gameplay.hand_search.selection import Selection

# Up to so many matches, a file is made at once.
FEW_MATCHES = 30
# A longer one holds one of the server's few threads. Strangers can't take the members' places.
_MEMBERS, _STRANGERS = BoundedSemaphore(2), BoundedSemaphore(1)
_RETRY_SECONDS = 60


def selection_file(request: HttpRequest, selection: Selection, kind: str) -> HttpResponseBase:
    if kind not in WRITERS:
        raise Http404
    matches = found_matches(selection)
    first = list(islice(matches, FEW_MATCHES + 1))
    is_for_club = may(actor_of(request.user), May.SEE_CLUB, selection.scope.club)
    parts = WRITERS[kind](chain(first, matches), Download(selection.aliases, is_for_club))
    headers = attachment_headers(selection.scope.name, _("Recorded hands"), kind)
    if len(first) <= FEW_MATCHES:
        return HttpResponse(b"".join(parts), headers=headers)
    places = _MEMBERS if request.user.is_authenticated else _STRANGERS
    if not places.acquire(blocking=False):
        return _busy(request)
    content = _releasing(places, parts)
    next(content)
    return StreamingHttpResponse(content, headers=headers)


def _releasing(places: BoundedSemaphore, parts: Iterator[bytes]) -> Iterator[bytes]:
    """Its first, empty part is taken before the headers go, so a refusal can still be answered."""
    try:
        first = next(parts)
        yield b""
        yield first
        yield from parts
    finally:
        places.release()


def _busy(request: HttpRequest) -> HttpResponse:
    title = _("Other large downloads are under way.")
    response = error_page(request, 429, "throttled", title, _("Try again in a minute."))
    response["Retry-After"] = _RETRY_SECONDS
    return response

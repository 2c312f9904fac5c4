"""The standings that a hall's phones poll, worked out once for all of them."""

import hashlib
from collections.abc import Callable
from functools import wraps
from uuid import UUID

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from django.utils.translation import get_language

from clubs.access import permissions
from tournaments import queries

# Results come in faster than phones ask, so a copy goes by its age and not by the ledger.
FRESH_SECONDS = 3
# While one request renews the copy, the others get the old one, if it is no older than this.
KEPT_SECONDS = 15

_View = Callable[[HttpRequest, UUID], HttpResponse]


def shared_between_polls(view: _View) -> _View:
    """Opening the page always gives what stands now. Only its polls of `#board` share a copy."""

    @wraps(view)
    def shared(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
        if request.headers.get("HX-Target") != "board":
            return view(request, tournament_id)
        actor = permissions.actor_of(request.user)
        role = permissions.role_of(actor, queries.tournament_to_read(actor, tournament_id).club)
        key = _digest(f"{role} {get_language()} {request.get_full_path()}".encode())
        is_due = cache.add(f"fresh:{key}", True, FRESH_SECONDS)
        copy = None if is_due else cache.get(f"board:{key}")
        if copy is None:
            request.frame = "standings/polled.html"  # type: ignore[attr-defined]
            page = view(request, tournament_id)
            # A page with a form in it holds its reader's own CSRF token.
            if page.status_code != 200 or request.META.get("CSRF_COOKIE_NEEDS_UPDATE"):
                return page
            copy = (f'"{_digest(page.content)}"', page.content)
            cache.set(f"board:{key}", copy, KEPT_SECONDS)
        etag, content = copy
        headers = {"ETag": etag, "Cache-Control": "private, no-cache", "Vary": "HX-Target"}
        response = HttpResponse(content, headers=headers)
        return get_conditional_response(request, etag, response=response) or response

    return shared


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]

"""Answering a read from a copy that is made once for each version, with an ETag.

The ETag is a digest of the answer itself, so it moves only when what that reader sees does.
"""

import gzip
import hashlib
import re
from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any, TypeVar, cast

from django.contrib.messages import get_messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseNotModified
from django.middleware.csrf import get_token
from django.utils.translation import get_language
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from frame.jsonlines import MIB
from ledger.feed.caching import Cache
from ledger.feed.scopes import ScopeFinder

F = TypeVar("F", bound=Callable[..., Any])

EVENT_STREAM = "text/event-stream"

_CSRF_TOKEN = re.compile(rb'<input type="hidden" name="csrfmiddlewaretoken" value="(\w{64})"')
_COMMAND_KEY = b'<input type="hidden" name="key"'
_TEXTS = ("text/", "application/json", "application/vnd.oai")
_LEAST_COMPRESSED = 1024
_USUAL_HEADERS = {"Cache-Control": "private, no-cache", "Vary": "Accept-Encoding, Paiju-Refresh"}


class Copy:
    """An answer that many readers get."""

    def __init__(self, response: HttpResponse) -> None:
        self.headers = _USUAL_HEADERS | dict(response.headers)
        self.headers.pop("Content-Length", None)
        self.size = len(response.content)
        self.compresses = self.size >= _LEAST_COMPRESSED and _is_of_type(response, *_TEXTS)
        # A page is cut where each reader's own CSRF token goes.
        body = response.content
        tokens = _CSRF_TOKEN.findall(body) if _is_of_type(response, "text/html") else []
        for token in tokens[1:]:
            body = body.replace(token, tokens[0])
        self.parts = body.split(tokens[0]) if tokens else [body]
        self.digest = digest_of(b"".join(self.parts))

    @cached_property
    def compressed(self) -> bytes:
        return _compress(self.parts[0])

    def answer(self, request: HttpRequest, more: dict[str, str] | None = None) -> HttpResponse:
        token, digest = "", self.digest
        if len(self.parts) > 1:
            token = get_token(request)
            digest = digest_of(f"{digest} {request.META['CSRF_COOKIE']}".encode())
        # Weak, since it stands for the compressed form too.
        headers = self.headers | (more or {}) | {"ETag": f'W/"{digest}"'}
        if digest in request.META.get("HTTP_IF_NONE_MATCH", ""):
            return HttpResponseNotModified(
                headers={n: headers[n] for n in (*_USUAL_HEADERS, "ETag")}
            )
        body = token.encode().join(self.parts)
        if self.compresses and "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", ""):
            body, headers["Content-Encoding"] = (
                _compress(body) if token else self.compressed,
                "gzip",
            )
        return HttpResponse(body, headers=headers)


class _NotForKeeping(Exception):
    def __init__(self, response: HttpResponseBase) -> None:
        self.response = response


# An entry's key and headers take room too, and its compressed form.
_copies: Cache[Copy] = Cache(64 * MIB, lambda copy: copy.size * 5 // 4 + 4096)


def cached_view(scope_of: ScopeFinder) -> Callable[[F], F]:
    """For a page's view. `scope_of` is asked at every request, so it is what guards the copy.

    A whole page is kept for strangers only. One with a command's form is never kept, since each
    needs a key of its own.
    """

    def decorate(view: F) -> F:
        @wraps(view)
        def cached(request: HttpRequest, **path: Any) -> Any:
            if wants_stream(request) or (not is_refresh(request) and len(get_messages(request))):
                return view(request, **path)
            # The top of a whole page names its reader.
            reader = None if is_refresh(request) else request.user.pk
            return _answer(request, scope_of, path, reader, lambda: view(request, **path))

        return cast(F, cached)

    return decorate


def cached_route(scope_of: ScopeFinder) -> Callable[[F], F]:
    """As `cached_view`, for the `get` of an API route."""

    def decorate(get: F) -> F:
        @wraps(get)
        def cached(route: Any, request: Request, **path: Any) -> Any:
            # By now DRF has told Django's own request who is asking.
            own = request._request
            return _answer(own, scope_of, path, None, lambda: get(route, request, **path))

        return cast(F, cached)

    return decorate


def wants_stream(request: HttpRequest) -> bool:
    return EVENT_STREAM in request.META.get("HTTP_ACCEPT", "")


def is_refresh(request: HttpRequest) -> bool:
    """Whether a live page is fetching its own content again."""
    return "HTTP_PAIJU_REFRESH" in request.META


def _answer(
    request: HttpRequest,
    scope_of: ScopeFinder,
    path: dict[str, Any],
    reader: object,
    view: Callable[[], HttpResponseBase],
) -> HttpResponseBase:
    if request.method not in ("GET", "HEAD"):
        return view()
    scope = scope_of(request, **path)
    address = (request.scheme, request.META.get("HTTP_HOST"), request.get_full_path())
    key = (digest_of(ascii(address).encode()), get_language(), is_refresh(request), reader)
    try:
        copy = _copies.get((*key, scope.audience), scope.version, lambda: _copy(request, view()))
    except _NotForKeeping as own:
        return own.response
    if scope.moment is None and len(copy.parts) == 1:
        # For `RepeatedReadMiddleware`.
        request.shared_copy = scope.topics, copy  # type: ignore[attr-defined]
    return copy.answer(request)


def _copy(request: HttpRequest, response: HttpResponseBase) -> Copy:
    if response.status_code != 200 or response.cookies or not isinstance(response, HttpResponse):
        raise _NotForKeeping(response)
    if isinstance(response, Response):
        headers = {**response.headers, "Content-Type": JSONRenderer.media_type}
        response = HttpResponse(JSONRenderer().render(response.data), headers=headers)
    if _is_of_type(response, "text/html"):
        names_reader = request.user.is_authenticated and not response.content.startswith(b"<main ")
        if names_reader or _COMMAND_KEY in response.content:
            raise _NotForKeeping(response)
    return Copy(response)


def _is_of_type(response: HttpResponseBase, *types: str) -> bool:
    return response.get("Content-Type", "").startswith(types)


def _compress(body: bytes) -> bytes:
    return gzip.compress(body, compresslevel=3, mtime=0)


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]

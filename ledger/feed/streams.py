"""The feed as server-sent events. A live page is its own stream, when it is asked for as one."""

import asyncio
import random
import time
from collections.abc import AsyncGenerator, Callable, Hashable
from contextlib import suppress
from functools import partial, wraps
from typing import Any, cast
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseForbidden

from frame.streams import EventStream
from ledger.feed.responses import F, is_refresh, wants_stream
from ledger.feed.scopes import ACCOUNT, SESSIONS, Scope, ScopeFinder
from ledger.feed.topics import topic, versions_of
from ledger.feed.watcher import Listener, pages_watcher, players_watcher

VERSION_HEADER = "Paiju-Version"
# The version is said again so often, so that a page can tell a quiet line from a dead one.
REPEAT_SECONDS = 15
# A session runs out with no write. So every stream ends in time, and its reader opens another.
LONGEST_SECONDS = 600

_DENIED = b"event: denied\ndata: {}\n\n"


def live_page(scope_of: ScopeFinder) -> Callable[[F], F]:
    """Has the page follow its scope's version. Put it outside `gzip_page`, and in `cached_view`."""

    def decorate(view: F) -> F:
        @wraps(view)
        def live(request: HttpRequest, **path: Any) -> Any:
            if request.method == "GET" and wants_stream(request):
                try:
                    return open_stream(request, scope_of, path)
                except PermissionDenied:
                    # Not the usual redirect: a stream can't sign in.
                    return HttpResponseForbidden()
            try:
                # Before the page is read, so it is no newer. A refused form's page has none.
                is_read = request.method in ("GET", "HEAD")
                version = scope_of(request, **path).shown_version() if is_read else ""
            except (PermissionDenied, Http404):
                # The view refuses such a reader itself, and may have better words for it.
                return view(request, **path)
            if is_refresh(request):
                # They are for the next page that is opened.
                vars(request).pop("_messages", None)
            vars(request)["live_version"] = version
            try:
                response = view(request, **path)
            finally:
                # An error's page, or a preview, follows nothing.
                del vars(request)["live_version"]
            response[VERSION_HEADER] = version
            if is_refresh(request) and response.status_code == 200:
                _keep_main(response)
            return response

        return cast(F, live)

    return decorate


def open_stream(
    request: HttpRequest,
    scope_of: ScopeFinder,
    path: dict[str, Any],
    seconds: float = LONGEST_SECONDS,
) -> EventStream:
    credentials = versions_of(_credentials_of(request)) if request.user.is_authenticated else {}
    find_scope = partial(scope_of, request, **path)
    scope = find_scope()
    key = (scope_of, *path.items(), request.user.pk, scope.audience)
    # Not all at once, in a hall that opened its pages together.
    seconds = min(seconds, LONGEST_SECONDS * random.uniform(0.5, 1))
    listener = Listener(scope.shown_version(), credentials)
    return EventStream(_events(key, find_scope, scope, listener, seconds))


def with_time(view: str) -> str:
    """The JSON object with `now`, against which its reader counts down whatever its own clock."""
    return f'{{"now":{time.time():.3f},{view[1:]}'


async def _events(
    key: Hashable,
    find_scope: Callable[[], Scope],
    scope: Scope,
    listener: Listener,
    seconds: float,
) -> AsyncGenerator[bytes, None]:
    loop, woken = asyncio.get_running_loop(), asyncio.Event()

    def wake() -> None:
        # The server may have stopped.
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(woken.set)

    listener.wake, ends = wake, loop.time() + seconds
    watcher = players_watcher if scope.sends_view else pages_watcher
    watcher.add(key, find_scope, scope, listener)
    try:
        while not listener.is_over and loop.time() < ends:
            woken.clear()
            if scope.sends_view:
                yield f"event: view\ndata: {with_time(listener.version)}\n\n".encode()
            else:
                yield f'event: version\ndata: {{"version": "{listener.version}"}}\n\n'.encode()
            timer = loop.call_at(min(loop.time() + REPEAT_SECONDS, ends + 0.1), woken.set)
            await woken.wait()
            timer.cancel()
        if listener.is_denied:
            yield _DENIED
    finally:
        watcher.remove(key, listener)


def _credentials_of(request: HttpRequest) -> list[str]:
    account, session = cast(UUID, request.user.pk), request.session.session_key or ""
    return [topic(ACCOUNT, account), topic(SESSIONS, session[:2])]


def _keep_main(response: HttpResponse) -> None:
    """The rest names its reader. Without it, a whole audience can share the answer."""
    page = response.content
    if (start := page.find(b"<main ")) >= 0:
        response.content = page[start : page.rfind(b"</main>")] + b"</main>"

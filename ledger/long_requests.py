"""Requests that take seconds to answer, such as an import, are answered by a child process.

The child gets the request as it came, and takes it through every middleware and check itself.
"""

import io
import logging
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from functools import cache
from http.cookies import SimpleCookie
from typing import Any, NamedTuple, TypeVar

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler, WSGIRequest
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from ledger import jobs
from ledger.processes import FOREGROUND

View = TypeVar("View")
T = TypeVar("T")

# Each takes a process and its memory. With two, a score sheet need not wait for an import.
_turns = threading.Semaphore(2)
# Strangers share one of the two, so that the other is always the officials'.
_strangers_turn = threading.Lock()


class Answered(NamedTuple):
    status: int
    headers: dict[str, str]
    cookies: SimpleCookie
    content: bytes


def long_running(view: View) -> View:
    """Marks a view, or a view's class, to be answered by a child process."""
    view.is_long_running = True  # type: ignore[attr-defined]
    return may_wait(view)


def may_wait(view: View) -> View:
    """Marks one that may call `in_child`, for the server to keep apart from quick requests."""
    view.waits_long = True  # type: ignore[attr-defined]
    return view


def waits_long(view: object) -> bool:
    return _is_marked(view, "waits_long")


def has_credentials(environ: Mapping[str, Any]) -> bool:
    """Whether a request sends a token or a session. Nothing is checked, and it grants no access."""
    return "HTTP_AUTHORIZATION" in environ or (
        f"{settings.SESSION_COOKIE_NAME}=" in environ.get("HTTP_COOKIE", "")
    )


def in_child(request: HttpRequest, function: Callable[..., T], *arguments: Any) -> T:
    """For a view that has only one long step."""
    release_connection()
    with _turn_for(request):
        return FOREGROUND.call(function, *arguments)


def release_connection() -> None:
    """Before a long wait, since PostgreSQL's connections come from a pool that moves need too."""
    if connection.vendor == "postgresql" and not connection.in_atomic_block:
        connection.close()


class LongRequestMiddleware(MiddlewareMixin):
    """It comes before any other with a `process_view`, which might read the body."""

    def process_view(self, request: HttpRequest, view: object, *given: Any) -> HttpResponse | None:
        if not _is_marked(view, "is_long_running") or not settings.CHILD_PROCESSES:
            return None
        environ = {key: value for key, value in request.META.items() if isinstance(value, str)}
        # Django has put the decoded path in place of the one that WSGI gave.
        for key in ("PATH_INFO", "SCRIPT_NAME"):
            environ[key] = environ[key].encode().decode("latin-1")
        with _turn_for(request):
            answered = FOREGROUND.call(_answer, environ, request.read())
        jobs.wake()
        response = HttpResponse(answered.content, status=answered.status, headers=answered.headers)
        response.cookies = answered.cookies
        response._has_been_logged = True  # type: ignore[attr-defined]
        return response


@contextmanager
def _turn_for(request: HttpRequest) -> Iterator[None]:
    with nullcontext() if has_credentials(request.META) else _strangers_turn, _turns:
        yield


def _is_marked(view: object, mark: str) -> bool:
    return getattr(getattr(view, "view_class", view), mark, False)


def _answer(environ: dict[str, Any], body: bytes) -> Answered:
    request = WSGIRequest({**environ, "wsgi.input": io.BytesIO(body)})
    # The parent logs the request.
    logging.disable(logging.INFO)
    try:
        response = _handler().get_response(request)
    finally:
        logging.disable(logging.NOTSET)
    try:
        content = response.getvalue()
        return Answered(response.status_code, dict(response.headers), response.cookies, content)
    finally:
        response.close()


@cache
def _handler() -> WSGIHandler:
    return WSGIHandler()

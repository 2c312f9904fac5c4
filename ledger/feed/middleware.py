"""A short way for a hall's phones, which all ask for the same few things.

With a copy at hand, three quarters of a request's time goes on routing and other middleware.
"""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple
from weakref import ReferenceType, ref

from cachetools import LRUCache
from django.conf import settings
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponseBase
from django.urls import ResolverMatch

from ledger.feed.responses import Copy, digest_of
from ledger.feed.topics import version_of

# All that an answer to a stranger goes by, but for the language's cookie.
_ASKED = (
    "HTTP_HOST",
    "PATH_INFO",
    "QUERY_STRING",
    "HTTP_ACCEPT",
    "HTTP_ACCEPT_LANGUAGE",
    "HTTP_ORIGIN",
    "HTTP_PAIJU_REFRESH",
)
_OF_ONE_ANSWER = {"ETag", "Content-Type", "Content-Length", "Content-Encoding"}


class _Answered(NamedTuple):
    topics: tuple[str, ...]
    # As it was before the request was let in. None until the topics were known beforehand.
    version: object
    copy: ReferenceType[Copy]
    headers: dict[str, str]
    # For the log.
    route: ResolverMatch | None


class RepeatedReadMiddleware:
    """Gives a stranger what the last one got, until its content or its access may have changed."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self._get_response = get_response
        self._answered: LRUCache[str, _Answered] = LRUCache(1000)
        self._lock = threading.Lock()

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        is_known = "HTTP_AUTHORIZATION" in request.META
        if request.method != "GET" or is_known or settings.SESSION_COOKIE_NAME in request.COOKIES:
            return self._get_response(request)
        language = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME)
        key = digest_of(ascii([request.scheme, language, *map(request.META.get, _ASKED)]).encode())
        with self._lock:
            last = self._answered.get(key)
        version = None
        if last:
            # The view says best what is wrong with the database.
            with suppress(DatabaseError):
                version = version_of(*last.topics)
            if version and version == last.version and (copy := last.copy()):
                request.resolver_match = last.route
                return copy.answer(request, last.headers)
        response = self._get_response(request)
        if (shared := getattr(request, "shared_copy", None)) and not response.cookies:
            topics, copy = shared
            headers = {
                name: value for name, value in response.items() if name not in _OF_ONE_ANSWER
            }
            checked = version if last and last.topics == topics else None
            answered = _Answered(topics, checked, ref(copy), headers, request.resolver_match)
            with self._lock:
                self._answered[key] = answered
        return response

"""The base class of the API's change feeds."""

from collections.abc import Callable
from typing import Any

from django.http import HttpResponseBase
from django.utils import timezone
from drf_spectacular.utils import OpenApiResponse
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access.routes import F, Route, reads
from frame.api import PlainSerializer
from ledger.feed.responses import EVENT_STREAM, cached_route, wants_stream
from ledger.feed.scopes import ScopeFinder
from ledger.feed.streams import LONGEST_SECONDS, open_stream

_ABOUT = (
    "With `Accept: text/event-stream`, server-sent events. `version` comes at once, after each "
    "change, and every 15 s. `denied` says that the caller may no longer read this. The stream "
    "ends within ten minutes: open it again. Without that header, the version as it is now."
)
_EVENTS = OpenApiResponse({"type": "string"}, "The version, as JSON or as the data of each event.")


class VersionSerializer(PlainSerializer):
    version = serializers.CharField(help_text="Opaque. When it differs from the last, read again.")


def follows(summary: str) -> Callable[[F], F]:
    answers = {(200, "application/json"): VersionSerializer, (200, EVENT_STREAM): _EVENTS}
    return reads(summary, answers, description=_ABOUT)


class FeedRoute(Route):
    @property
    def stream_seconds(self) -> float:
        """A stream doesn't outlast its token."""
        expires = getattr(self.request.auth, "expires", None)
        return (expires - timezone.now()).total_seconds() if expires else LONGEST_SECONDS

    def follow(self, scope_of: ScopeFinder) -> HttpResponseBase:
        request = self.request._request
        if request.method == "GET" and wants_stream(request):
            return open_stream(request, scope_of, self.kwargs, self.stream_seconds)

        @cached_route(scope_of)
        def version(route: Route, asked: Request, **path: Any) -> HttpResponseBase:
            return Response({"version": scope_of(request, **path).shown_version()})

        return version(self, self.request, **self.kwargs)

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """A refusal is JSON, even to a caller who asks for events."""
        return super().perform_content_negotiation(request, force or wants_stream(request._request))

"""The OpenAPI document. It takes a second to write, and no data changes it."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularAPIView
from rest_framework.request import Request

from ledger.feed.caching import Cache
from ledger.feed.responses import cached_route
from ledger.feed.scopes import Scope

_documents: Cache[tuple[bytes, str]] = Cache(8)


def _of_format(request: HttpRequest, **path: Any) -> Scope:
    return Scope(audience=request.META.get("HTTP_ACCEPT"))


class Schema(SpectacularAPIView):
    @extend_schema(exclude=True)
    @cached_route(_of_format)
    def get(self, request: Request) -> HttpResponse:
        renderer = request.accepted_renderer

        def write() -> tuple[bytes, str]:
            written = self._get_schema_response(request)  # type: ignore[no-untyped-call]
            return renderer.render(written.data, renderer.media_type, {}), written[
                "Content-Disposition"
            ]

        body, name = _documents.get((renderer.media_type, get_language()), tuple, write)
        return HttpResponse(
            body, content_type=renderer.media_type, headers={"Content-Disposition": name}
        )

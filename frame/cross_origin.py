"""Letting another website's scripts read what is public."""

from typing import Any

from corsheaders.middleware import CorsMiddleware
from django.http import HttpRequest


class PublicReadsMiddleware(CorsMiddleware):
    """A read of the API that names an origin is a stranger's, whatever credentials come with it.

    Browsers name no origin when a page reads from its own site, and other programs name none.
    """

    def is_enabled(self, request: HttpRequest) -> bool:
        return request.method in ("GET", "HEAD", "OPTIONS") and request.path.startswith("/api/v1/")

    def __call__(self, request: HttpRequest) -> Any:
        if "HTTP_ORIGIN" in request.META and self.is_enabled(request):
            request.META.pop("HTTP_AUTHORIZATION", None)
            request.COOKIES = {}
        return super().__call__(request)

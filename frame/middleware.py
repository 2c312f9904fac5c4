from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from frame.previews import PreviewRequired


class ProxyMiddleware(MiddlewareMixin):
    """Reads the visitor's address from the part of X-Forwarded-For that our proxies wrote."""

    def process_request(self, request: HttpRequest) -> None:
        hops = request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")
        if 0 < settings.PROXIES <= len(hops) and (address := hops[-settings.PROXIES].strip()):
            request.META["REMOTE_ADDR"] = address


class SearchEngineMiddleware(MiddlewareMixin):
    """Publishing a tournament shows its players to visitors. It gives no search engine a list."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        page = request.resolver_match
        if not page or page.url_name not in settings.INDEXED_PAGES:
            response["X-Robots-Tag"] = "noindex"
        return response


class ConsentMiddleware(MiddlewareMixin):
    """Shows the consequences of any form, with a button that sends that form again."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, PreviewRequired):
            return None
        sent = [(name, value) for name, values in request.POST.lists() for value in values]
        context = {
            "consequences": error,
            "sent": [(name, value) for name, value in sent if name != "accepts"],
            "files": list(request.FILES),
        }
        response = render(request, "frame/preview.html", context, status=409)
        response["HX-Retarget"] = response["HX-Reselect"] = "#main"
        return response

"""How a device says which it is: a browser by a cookie, and a program by a header."""

import re
import secrets
from typing import Any

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication

from clubs.access.authentication import CookieAuthentication, hash_secret

COOKIE = "paiju_device"
SCHEME = "Device "
_KEY = re.compile(r"[!-~]{32,128}")
_YEAR = 365 * 24 * 60 * 60


def device_of(request: HttpRequest) -> str:
    """The digest of its key. Empty if it has none."""
    key = _in_header(request) or request.COOKIES.get(COOKIE, "")
    return hash_secret(key) if _KEY.fullmatch(key) else ""


def _in_header(request: HttpRequest) -> str:
    header = request.headers.get("Authorization", "")
    return header.removeprefix(SCHEME) if header.startswith(SCHEME) else ""


def with_device_key(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """Give it before the form that binds a seat, so that a second tap comes from the same one."""
    key = request.COOKIES.get(COOKIE, "")
    key = key if _KEY.fullmatch(key) else secrets.token_urlsafe(32)
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(COOKIE, key, _YEAR, secure=secure, httponly=True, samesite="Lax")
    return response


class DeviceAuthentication(BaseAuthentication):
    def authenticate(self, request: Any) -> tuple[Any, str] | None:
        device = device_of(request._request)
        if device and not _in_header(request._request):
            CookieAuthentication().enforce_csrf(request)
        return (AnonymousUser(), device) if device else None


class DeviceScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = DeviceAuthentication
    name = "deviceAuth"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        about = "`Device <key>`, where the key is 32 to 128 random characters of your own."
        return {"type": "apiKey", "in": "header", "name": "Authorization", "description": about}

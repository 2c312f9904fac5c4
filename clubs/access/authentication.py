"""Authenticating API calls by cookie or password, and hashing stored secrets."""

import hashlib
from typing import Any

from drf_spectacular.authentication import BasicScheme, SessionScheme
from rest_framework.authentication import BasicAuthentication, SessionAuthentication


def hash_secret(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class CookieAuthentication(SessionAuthentication):
    def enforce_csrf(self, request: Any) -> None:
        # The check looks for a form field, and DRF's own request would refuse a file to find one.
        super().enforce_csrf(request._request)


class CookieScheme(SessionScheme):  # type: ignore[no-untyped-call]
    target_class = CookieAuthentication  # type: ignore[assignment]


class PasswordAuthentication(BasicAuthentication):
    """HTTP Basic, under the same lock as the sign-in page."""

    def authenticate_credentials(self, userid: str, password: str, request: Any = None) -> Any:
        # The lock marks the request, and its middleware sees only Django's own.
        return super().authenticate_credentials(userid, password, request._request)


class PasswordScheme(BasicScheme):  # type: ignore[no-untyped-call]
    """Defining it tells the OpenAPI document that this is plain HTTP Basic."""

    target_class = PasswordAuthentication  # type: ignore[assignment]

from typing import Any

from drf_spectacular.authentication import BasicScheme
from rest_framework.authentication import BasicAuthentication


class PasswordAuthentication(BasicAuthentication):
    """HTTP Basic, under the same lock as the sign-in page."""

    def authenticate_credentials(self, userid: str, password: str, request: Any = None) -> Any:
        # The lock marks the request, and its middleware sees only Django's own.
        return super().authenticate_credentials(userid, password, request._request)


class PasswordScheme(BasicScheme):  # type: ignore[no-untyped-call]
    """Defining it tells the OpenAPI document that this is plain HTTP Basic."""

    target_class = PasswordAuthentication  # type: ignore[assignment]

"""Limits on signing in, signing up and uploading, applied here so that no view can forget one.

A whole hall may share one address, so each limit is above what a large hall uses.
"""

import re
from math import ceil
from typing import Any

from django.contrib.auth.signals import user_login_failed
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from frame.addresses import subscriber_of
from frame.errors import error_page
from ledger.rate_limits import RateLimit, period_end

WRONG_PASSWORDS = RateLimit("wrong passwords", 300)
SIGN_UPS = RateLimit("sign-ups", 1500)
UPLOADS = RateLimit("uploads", 1000)
# A large file counts as one upload for each part of this size.
UPLOAD_PART = 256 * 1024

_SIGN_UP_ROUTE = re.compile(r"^join/|/(accept|sign-ups?)/$")
_TYPED = ("application/json", "application/x-www-form-urlencoded")


class ThrottleMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        if _tries_password(request) and WRONG_PASSWORDS.is_spent(_network_of(request)):
            return _wait(request, _("Too many wrong passwords."))
        if _signs_up(request) and not SIGN_UPS.take(_caller_of(request)):
            return _wait(request, _("Too many sign-ups have come from this network."))
        parts = ceil(_uploaded_bytes(request) / UPLOAD_PART)
        if parts and not UPLOADS.take(_caller_of(request), parts):
            return _wait(request, _("Too many files have been sent in a short time."))
        return None


@receiver(user_login_failed)
def _count_wrong_password(request: HttpRequest | None = None, **signal: Any) -> None:
    # A name that is locked had no password checked, and its retries must not shut out the hall.
    if request and not getattr(request, "axes_locked_out", False):
        WRONG_PASSWORDS.take(_network_of(request))


def _tries_password(request: HttpRequest) -> bool:
    is_basic = request.META.get("HTTP_AUTHORIZATION", "").lstrip().lower().startswith("basic")
    return is_basic or (request.method == "POST" and _route_of(request) == "sign-in/")


def _signs_up(request: HttpRequest) -> bool:
    return request.method == "POST" and bool(_SIGN_UP_ROUTE.search(_route_of(request)))


def _uploaded_bytes(request: HttpRequest) -> int:
    length = str(request.META.get("CONTENT_LENGTH", ""))
    if request.method not in ("POST", "PUT") or not length.isdecimal():
        return 0
    if request.content_type == "multipart/form-data":
        is_file = bool(request.FILES)
    else:
        # The API takes a file as the whole body, under whatever type the client gives it.
        is_file = request.content_type not in _TYPED or _route_of(request).endswith("/record/")
    return min(int(length[:12]), UPLOADS.most * UPLOAD_PART) if is_file else 0


def _route_of(request: HttpRequest) -> str:
    return request.resolver_match.route if request.resolver_match else ""


def _caller_of(request: HttpRequest) -> str:
    """Staff have limits of their own, which no stranger in the hall can use up."""
    return str(request.user.pk) if request.user.is_authenticated else _network_of(request)


def _network_of(request: HttpRequest) -> str:
    return subscriber_of(request) or ""


def _wait(request: HttpRequest, title: str) -> HttpResponse:
    seconds = ceil((period_end() - timezone.now()).total_seconds())
    advice = _("Wait %(minutes)s min, then send it again.") % {"minutes": ceil(seconds / 60)}
    response = error_page(request, 429, "throttled", title, advice)
    response["Retry-After"] = seconds
    return response

"""The log. A path may hold a link's secret, so a request is named by its route's pattern."""

import json
import logging
import re
import time
import uuid
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from django.http import HttpRequest, HttpResponse

from frame.outages import outage_of

# A long part of a path, or of a path inside a query. File names have a dot, and are spared.
_SECRET = re.compile(r"(?:(?<=/)|(?<=%2F))[\w-]{16,}(?![\w.-])")

requests = logging.getLogger("paiju.requests")


def config(structured: bool) -> dict[str, Any]:
    """A laptop shows only warnings, in plain lines. A server logs each request too, as JSON."""
    usual = "INFO" if structured else "WARNING"
    plain = {"()": PlainFormatter, "fmt": "%(asctime)s %(levelname)s %(name)s: %(message)s"}
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"line": {"()": JSONFormatter} if structured else plain},
        "filters": {"brief": {"()": lambda: _outage_in_brief}},
        "handlers": {
            "console": {"class": "logging.StreamHandler", "formatter": "line", "filters": ["brief"]}
        },
        "root": {"handlers": ["console"], "level": "WARNING"},
        "loggers": {
            # A refusal is answered on the page.
            "django": {"handlers": [], "level": "ERROR"},
            "django.security.DisallowedHost": {"handlers": [], "level": "CRITICAL"},
            "paiju.requests": {"level": usual},
            "celery": {"level": "INFO"},
            # It would log each path.
            "uvicorn.access": {"handlers": [], "propagate": False},
        },
    }


class PlainFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _without_secrets(super().format(record))


class JSONFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "process": record.process,
            "message": _without_secrets(record.getMessage()),
            **getattr(getattr(record, "request", None), "log_fields", {}),
        }
        if record.exc_info:
            line["error"] = _without_secrets(self.formatException(record.exc_info))
        return json.dumps(line)


def log_requests(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def logged(request: HttpRequest) -> HttpResponse:
        if not requests.isEnabledFor(logging.INFO):
            return get_response(request)
        start = time.perf_counter()
        fields: dict[str, Any] = {"request": uuid.uuid4().hex}
        request.log_fields = fields  # type: ignore[attr-defined]
        response = get_response(request)
        response["X-Request-Id"] = fields["request"]
        fields |= {
            "method": request.method,
            "route": request.resolver_match and f"/{request.resolver_match.route}",
            "status": response.status_code,
            "ms": round(1000 * (time.perf_counter() - start), 1),
        }
        requests.info("Answered", extra={"request": request})
        return response

    return logged


def _without_secrets(text: str) -> str:
    return _SECRET.sub("…", text)


def _outage_in_brief(record: logging.LogRecord) -> bool:
    """Every request meets the same outage, and a full disk has no room for their tracebacks."""
    if record.exc_info and outage_of(error := record.exc_info[1]):
        record.msg, record.args = "%s: %s", (record.getMessage(), error)
        record.exc_info = record.exc_text = None
    return True

"""What the server answers by itself. Each page is made once, and then costs no thread."""

import random
from functools import cache

from django.core.handlers.wsgi import WSGIRequest
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext as _

from frame.errors import error_page, wants_json
from frame.jsonlines import MIB
from frame.outages import DISK_FULL
from paiju.server.requests import LARGEST_BODY, Environ
from paiju.server.responses import Answer, answer_of

# Spread out, so that a crowd does not come back all at once.
_RETRY_SECONDS = (3, 8)


def refusal(code: str, environ: Environ) -> Answer:
    request = WSGIRequest(environ | {"CONTENT_TYPE": ""})
    is_read = request.method in ("GET", "HEAD")
    language = translation.get_language_from_request(request)
    answer = _page(code, is_read, language, wants_json(request))
    if answer.status != 503:
        return answer
    seconds = b"%d" % random.randint(*_RETRY_SECONDS)
    names = [b"Retry-After", b"Refresh"] if is_read else [b"Retry-After"]
    return answer._replace(headers=[*answer.headers, *((name, seconds) for name in names)])


@cache
def _page(code: str, is_read: bool, language: str, as_json: bool) -> Answer:
    request = HttpRequest()
    request.META["HTTP_ACCEPT"] = "application/json" if as_json else "text/html"
    with translation.override(language):
        status, title, advice = _wording(code, is_read)
        response = error_page(request, status, code, title, advice)
    response["Cache-Control"] = "no-store"
    if status == 408:
        response["Connection"] = "close"
    return answer_of(response)


def _wording(code: str, is_read: bool) -> tuple[int, str, str]:
    send_again = _("Nothing was changed. Go back, and send it again in a moment.")
    match code:
        case "too_large":
            advice = _("At most %(limit)s MiB can be sent at once.")
            return 413, _("This is too large to send."), advice % {"limit": LARGEST_BODY // MIB}
        case "too_slow":
            return 408, _("The network was too slow, and only a part arrived."), send_again
        case "disk_full":
            return 503, DISK_FULL.say(_), send_again
    by_itself = _("Recording at the tables comes first. This page tries again in a few seconds.")
    return 503, _("Very many people are here just now."), by_itself if is_read else send_again

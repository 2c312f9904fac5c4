"""Error pages."""

import sys
from collections.abc import Sequence

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from frame.outages import outage_of
from frame.refusals import Refused

_RETRY_SECONDS = 5
_NEVER_TYPED = {"csrfmiddlewaretoken", "key", "expected", "accepts", "form"}


def wants_json(request: HttpRequest) -> bool:
    return request.path.startswith("/api/") or request.headers.get("Accept") == "application/json"


def error_page(
    request: HttpRequest, status: int, code: str, title: str, advice: str, typed: Sequence[str] = ()
) -> HttpResponse:
    if wants_json(request):
        return JsonResponse({"code": code, "message": f"{title} {advice}"}, status=status)
    # After a crash the session and the database may be what is broken, so leave them alone.
    context = {"title": title, "advice": advice, "typed": typed}
    known = request if status < 500 and hasattr(request, "user") else None
    return HttpResponse(render_to_string("frame/error.html", context, known), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    match exception:
        case TooManyFilesSent():
            told = _("At most %(limit)s files can be sent at once. Go back and choose fewer.")
            advice = told % {"limit": settings.DATA_UPLOAD_MAX_NUMBER_FILES}
        case TooManyFieldsSent():
            told = _("At most %(limit)s boxes can be sent at once. Go back and send fewer.")
            advice = told % {"limit": settings.DATA_UPLOAD_MAX_NUMBER_FIELDS}
        case RequestDataTooBig():
            told = _("A form takes at most %(limit)s MiB of text. Go back and send it in parts.")
            advice = told % {"limit": settings.DATA_UPLOAD_MAX_MEMORY_SIZE / 2**20}
        case _:
            advice = _(
                "It may be too large, or sent to an address that this server does not answer for."
            )
    return error_page(request, 400, "bad_request", _("The request could not be read."), advice)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect_to_login(request.get_full_path())
    advice = str(exception) or _("Ask the club's owner for a role that allows it.")
    return error_page(request, 403, "permission_denied", _("You may not do this."), advice)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = _("Go back, reload the page and try again. The browser must allow cookies.")
    return error_page(request, 403, "csrf", _("The form has expired."), advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.method == "POST" and not request.path.startswith("/api/") and "key" in request.POST:
        title = _("What this form was for is no longer there.")
        advice = _("It was removed, merged or made void since the page was opened.")
        typed = [text for name, text in request.POST.items() if text and name not in _NEVER_TYPED]
        return error_page(request, 404, "not_found", title, advice, [*map(str, typed)])
    advice = _("Check the address, or start again from the home page.")
    return error_page(request, 404, "not_found", _("There is nothing here."), advice)


def unavailable(request: HttpRequest, outage: Refused) -> HttpResponse:
    advice = _(
        "What was already saved is safe. Reload in a moment: nothing is counted twice. "
        "If this lasts, tell whoever runs the server."
    )
    response = error_page(request, 503, outage.code, outage.say(_), advice)
    response["Retry-After"] = _RETRY_SECONDS
    if request.method == "GET":
        # Nobody stands at the projector to reload it.
        response["Refresh"] = _RETRY_SECONDS
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    """The page for any uncaught exception."""
    if outage := outage_of(sys.exception()):
        return unavailable(request, outage)
    advice = _("What was already saved is safe. Try again; the server's log has the details.")
    return error_page(request, 500, "server_error", _("Something went wrong."), advice)

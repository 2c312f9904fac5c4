"""The scorer's page: a referee opens it from the match, and a table by its QR code."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

import msgspec
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotModified, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.cache import get_conditional_response
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_http_methods, require_safe

from clubs.access.permissions import actor_of
from frame.api import JSONParser, refusal_body
from frame.errors import error_page
from frame.refusals import Refused
from gameplay.matches.regulations import DEPTHS
from gameplay.matches.state import load
from gameplay.matches.viewer import actor_through
from gameplay.scorer import taps
from gameplay.scorer.forms import form_for, labels_of
from gameplay.scorer.pad import Pad, pad_of
from gameplay.scorer.page_data import page_data
from gameplay.scorer.scopes import of_pad, of_table, pad_by_link, seen_on
from gameplay.scorer.sheet import sheet_of
from gameplay.scorer.state import state_of
from ledger.feed.scopes import opaque
from ledger.feed.streams import VERSION_HEADER, live_page

_get_or_post = require_http_methods(["GET", "POST"])


@live_page(of_pad)
@gzip_page
@never_cache
@require_safe
def referee_page(request: HttpRequest, match_id: UUID, hand_id: UUID | None = None) -> HttpResponse:
    return _page(request, pad_of(actor_of(request.user), match_id, hand_id))


@never_cache
@_get_or_post
def referee_taps(request: HttpRequest, match_id: UUID, hand_id: UUID | None = None) -> HttpResponse:
    return _taps(request, pad_of(actor_of(request.user), match_id, hand_id))


@login_not_required
@live_page(of_table)
@gzip_page
@never_cache
@require_safe
def table_page(request: HttpRequest, token: str) -> HttpResponse:
    return _by_link(request, token, _page)


@login_not_required
@csrf_exempt  # The token is the credential, and no cookie is.
@never_cache
@_get_or_post
def table_taps(request: HttpRequest, token: str) -> HttpResponse:
    return _by_link(request, token, _taps)


@login_not_required
@never_cache
@require_safe
def worker(request: HttpRequest) -> HttpResponse:
    """Not a static file: a service worker sees only the addresses below its own."""
    return HttpResponse(render_to_string("scorer/worker.js"), content_type="text/javascript")


def _by_link(
    request: HttpRequest, token: str, view: Callable[[HttpRequest, Pad], HttpResponse]
) -> HttpResponse:
    try:
        pad = pad_by_link(token)
        assert pad.viewer.link
        author = actor_through(pad.viewer.link, actor_of(request.user), pad.match.club)
        return view(request, pad._replace(author=author))
    except PermissionDenied:
        pass  # The holder of a link has no account to sign in to.
    except Http404:
        advice = _("Keep this code: it works again once the table is seated anew.")
        return error_page(request, 404, "not_seated", _("This table has no match now."), advice)
    advice = _("Ask the organizer for the table's new QR code. Steps not yet saved are kept.")
    return error_page(request, 403, "spent_link", _("This link no longer works."), advice)


def _page(request: HttpRequest, pad: Pad) -> HttpResponse:
    match, rules, state = pad.match, pad.match.rules, load(pad.match.stream)
    context: dict[str, Any] = {
        "pad": pad,
        "match": match,
        "competition": pad.viewer.competition,
        "game": rules.game,
        "names": pad.viewer.names,
    }
    if not pad.depths:
        return render(request, "scorer/results.html", context | {"sheet": sheet_of(pad, state)})
    context |= {
        "body_class": "scoring",
        "config": page_data(pad),
        "state": state_of(pad, state),
        "depths": [(depth, DEPTHS[depth]) for depth in pad.depths],
        "style": next(
            (o.describe(rules.options[o.key]) for o in rules.game.options if o.names_the_game), ""
        ),
        "hand_sum": rules.game.hand_sum(rules.options),
        "forms": [
            (kind, label, form_for(kind, pad.viewer))
            for kind, label in labels_of(rules.game).items()
            if kind != "penalty" or pad.viewer.is_referee
        ],
    }
    return render(request, "scorer/pad.html", context)


def _taps(request: HttpRequest, pad: Pad) -> HttpResponse:
    if not pad.depths:
        raise PermissionDenied
    answer: dict[str, Any] = {}
    if request.method == "POST":
        try:
            queue = taps.read_queue(JSONParser().parse(request))  # type: ignore[arg-type]
            answer = taps.take(pad, queue)._asdict()
        except Refused as refusal:
            return JsonResponse(refusal_body(refusal), status=400)
    # Read before the rows: if a move slips in between, the feed announces another version.
    state = load(pad.match.stream)
    fresh = pad._replace(viewer=pad.viewer.refreshed())
    version = opaque(seen_on(fresh, state))
    headers = {VERSION_HEADER: version, "ETag": f'"{version}-{get_language()}"'}
    if not answer and get_conditional_response(request, headers["ETag"]):
        return HttpResponseNotModified(headers=headers)
    body = answer | {"state": state_of(fresh, state)}
    return HttpResponse(
        msgspec.json.encode(body, enc_hook=str.__str__), "application/json", headers=headers
    )

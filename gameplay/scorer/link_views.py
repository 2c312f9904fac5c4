"""A table's QR code, to show to its scorer."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from clubs.access import permissions
from clubs.pages import run_button_once
from frame.phrases import phrase
from frame.qr_codes import qr_code, site_for_phones
from gameplay.links.commands import revoke_table_link, table_paths, to_revoke
from gameplay.links.queries import live_links
from gameplay.scoresheet.views import match_context, viewer_for
from ledger.versions import Premise


@never_cache
@require_safe
def table_code(request: HttpRequest, match_id: UUID) -> HttpResponse:
    viewer = viewer_for(request, match_id)
    path = table_paths(viewer.actor, [viewer.match])[match_id]
    site = site_for_phones(request, viewer.competition.hall_address)
    context = {
        **match_context(viewer, "code"),
        "path": path,
        "premises": _premises(match_id),
        "link": site and site + path,
        "code": site and qr_code(site + path),
        "may_revoke": permissions.may(viewer.actor, to_revoke(viewer.match), viewer.match.club),
    }
    return render(request, "scorer/code.html", context)


@require_POST
def revoke(request: HttpRequest, match_id: UUID) -> HttpResponse:
    viewer = viewer_for(request, match_id)
    permissions.require(viewer.actor, to_revoke(viewer.match), viewer.match.club)
    run_button_once(
        request,
        match_id,
        lambda: revoke_table_link(viewer.actor, viewer.match),
        _("The old link no longer works. This is the new one."),
        lambda: _premises(match_id),
    )
    return redirect("table_code", match_id)


def _premises(match_id: UUID) -> list[Premise]:
    live = list(live_links().filter(match=match_id).values_list("id", flat=True))
    return [Premise(phrase("The table's QR code"), "", live)]

"""A table's QR code, to show to its scorer."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from clubs.access import permissions
from frame.qr_codes import qr_code, site_for_phones
from gameplay.links.commands import revoke_table_link, table_paths, to_revoke
from gameplay.scoresheet.views import match_context, viewer_for


@never_cache
@require_safe
def table_code(request: HttpRequest, match_id: UUID) -> HttpResponse:
    viewer = viewer_for(request, match_id)
    path = table_paths(viewer.actor, [viewer.match])[match_id]
    site = site_for_phones(request, viewer.competition.hall_address)
    context = {
        **match_context(viewer, "code"),
        "path": path,
        "link": site and site + path,
        "code": site and qr_code(site + path),
        "may_revoke": permissions.may(viewer.actor, to_revoke(viewer.match), viewer.match.club),
    }
    return render(request, "scorer/code.html", context)


@require_POST
def revoke(request: HttpRequest, match_id: UUID) -> HttpResponse:
    viewer = viewer_for(request, match_id)
    revoke_table_link(viewer.actor, viewer.match)
    messages.success(request, _("The old link no longer works. This is the new one."))
    return redirect("table_code", match_id)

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
from gameplay.matches import queries
from gameplay.scoresheet.views import match_context


@never_cache
@require_safe
def table_code(request: HttpRequest, match_id: UUID) -> HttpResponse:
    actor = permissions.actor_of(request.user)
    view = queries.referee_view(actor, match_id)
    path = table_paths(actor, [view.match])[match_id]
    site = site_for_phones(request, view.competition.hall_address)
    context = {
        **match_context(view, "code"),
        "path": path,
        "link": site and site + path,
        "code": site and qr_code(site + path),
        "may_revoke": permissions.may(actor, to_revoke(view.match), view.match.club),
    }
    return render(request, "scorer/code.html", context)


@require_POST
def revoke(request: HttpRequest, match_id: UUID) -> HttpResponse:
    actor = permissions.actor_of(request.user)
    revoke_table_link(actor, queries.match_to_referee(actor, match_id))
    messages.success(request, _("The old link no longer works. This is the new one."))
    return redirect("table_code", match_id)

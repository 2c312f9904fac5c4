"""An official's page for one online table: who is there, pausing, and adding time."""

import time
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from clubs.pages import run_button
from gameplay.matches.scopes import topics_of
from gameplay.online import rulings, storage
from gameplay.online.status import status_of
from gameplay.scoresheet.views import match_context, viewer_for
from ledger.feed.scopes import Scope
from ledger.feed.streams import live_page

MINUTES_ADDED = 5


def of_control(request: HttpRequest, match_id: UUID, **path: Any) -> Scope:
    viewer = viewer_for(request, match_id)

    def shown() -> object:
        return viewer.match.confirmed, status_of(viewer.match)

    return Scope(topics_of(viewer.match), viewer.role, shown, moment=int(time.time()))


@require_safe
@never_cache
@live_page(of_control)
def control(request: HttpRequest, match_id: UUID) -> HttpResponse:
    viewer = viewer_for(request, match_id)
    table = status_of(viewer.match)
    context = match_context(viewer, "online") | {"table": table, "minutes": MINUTES_ADDED}
    return render(request, "online/control.html", context)


@require_POST
def pause(request: HttpRequest, match_id: UUID) -> HttpResponse:
    storage.online_of(viewer_for(request, match_id).match)
    paused = bool(request.POST.get("paused"))
    run_button(request, lambda ctx: rulings.set_paused(ctx, match_id, paused))
    return redirect("table_control", match_id)


@require_POST
def add_time(request: HttpRequest, match_id: UUID) -> HttpResponse:
    storage.online_of(viewer_for(request, match_id).match)
    done = _("The table waits %(minutes)s minutes longer.") % {"minutes": MINUTES_ADDED}
    run_button(request, lambda ctx: rulings.add_time(ctx, match_id, MINUTES_ADDED), done)
    return redirect("table_control", match_id)

"""What the administrator's pages follow."""

from typing import Any

from django.http import HttpRequest

from clubs.access import permissions
from ledger.feed.scopes import JOBS, Scope, showing


def of_jobs(request: HttpRequest, **path: Any) -> Scope:
    permissions.require_administrator(permissions.actor_of(request.user))
    return Scope((JOBS,), shown=showing(JOBS))

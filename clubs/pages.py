"""What every app's views share: running a button's command, and a club page's context."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, QueryDict

from clubs.access import permissions
from clubs.access.permissions import May, actor_of
from clubs.models import Club
from clubs.tabs import club_tabs
from ledger.forms import CommandForm, Premises
from ledger.store import Answer, CommandContext


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def run_button(
    request: HttpRequest,
    command: Callable[[CommandContext], Answer],
    done: str = "",
    rests_on: Premises = tuple,
) -> None:
    """Run the command behind a lone button, and say how it went on the next page.

    `rests_on` reads the premises that the page gave to `command_fields`.
    """
    form = CommandForm(request.POST, rests_on=rests_on)
    _report(request, form, form.run(actor_of(request.user), lambda ctx, data: command(ctx)), done)


def run_button_once(
    request: HttpRequest,
    subject: UUID,
    action: Callable[[], object],
    done: str = "",
    rests_on: Premises = tuple,
) -> None:
    """As `run_button`, for an action that writes plain rows."""
    form = CommandForm(request.POST, rests_on=rests_on)
    answer = form.run_once(actor_of(request.user), subject, lambda data: action())
    _report(request, form, answer, done)


def club_context(actor: str, club: Club, tab: str) -> dict[str, Any]:
    may_referee, may_organize, may_see_details = (
        permissions.may(actor, each, club.id)
        for each in (May.REFEREE, May.ORGANIZE, May.SEE_DETAILS)
    )
    return {
        "club": club,
        "tab": tab,
        "tabs": club_tabs(club.id, tab, may_referee, may_organize, may_see_details),
        "is_closed": permissions.is_closed(club.id),
        "may_close": permissions.may_close(actor, club.id),
        "me": permissions.person_of(actor, club.id),
        "may_referee": may_referee,
        "may_organize": may_organize,
        "may_appoint": permissions.may(actor, May.APPOINT, club.id),
    }


def _report(request: HttpRequest, form: CommandForm, answer: Answer | None, done: str) -> None:
    if answer:
        messages.success(request, done)  # An empty message is not shown.
    for errors in form.errors.values():
        messages.error(request, " ".join(map(str, errors)))

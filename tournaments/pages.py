"""What a tournament's pages share: who is asking, its state, and several forms on one page."""

from collections.abc import Callable, Mapping
from functools import cached_property, partial
from typing import Any, TypeVar
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from clubs.access import permissions
from clubs.access.permissions import May, actor_of
from clubs.models import Club
from ledger.forms import CommandForm
from ledger.store import Answer, CommandContext
from tournaments import current, queries
from tournaments.domain.state import TournamentState
from tournaments.formats.registry import brackets_of
from tournaments.models import Tournament
from tournaments.tabs import tournament_tabs

T = TypeVar("T")
F = TypeVar("F", bound=CommandForm)


class TournamentPage:
    def __init__(
        self,
        request: HttpRequest,
        tournament_id: UUID,
        to_read: May | None = None,
        to_change: May = May.ORGANIZE,
    ) -> None:
        """Without `to_read`, whoever may read the tournament."""
        self.request, self.id, self.actor = request, tournament_id, actor_of(request.user)
        permission = to_change if request.method == "POST" else to_read
        self.tournament = self.admit(permission)
        self.forms: dict[str, CommandForm] = {}

    def admit(self, permission: May | None) -> Tournament:
        if permission:
            return queries.tournament_for(self.actor, self.id, permission)
        return queries.tournament_to_read(self.actor, self.id)

    @cached_property
    def snapshot(self) -> current.Snapshot:
        return current.snapshot_of(self.id)

    @property
    def state(self) -> TournamentState:
        return self.snapshot.state

    def read_tournament(self) -> Tournament:
        """As it is now, and not as it was when the request came."""
        return get_object_or_404(queries.tournaments(), stream=self.id)

    def read_state(self) -> TournamentState:
        return queries.state_of(self.read_tournament())

    def form(self, name: str, kind: type[F], **more: Any) -> F:
        """It is bound only if the button that was pressed has its name.

        Here `stored` and `rests_on` are called with the tournament's state.
        """
        pressed = self.request.method == "POST" and self.request.POST.get("form") == name
        state = self.read_state if pressed else lambda: self.state
        for option in more.keys() & {"stored", "rests_on"}:
            more[option] = partial(lambda read: read(state()), more[option])
        form = kind(self.request.POST if pressed else None, auto_id=f"{name}-%s", **more)
        self.forms[name] = form
        return form

    def run(
        self, form: CommandForm, command: Callable[[CommandContext, dict[str, Any]], Answer]
    ) -> Answer | None:
        return form.run(self.actor, command)

    def submit(
        self, name: str, kind: type[F], command: Callable[..., Answer], *args: Any, **more: Any
    ) -> Answer | None:
        """Add a form. If it was sent, its own fields become the command's keyword arguments."""

        def run(ctx: CommandContext, data: dict[str, Any]) -> Answer:
            own = {key: data[key] for key in data if key not in CommandForm.base_fields}
            return command(ctx, self.id, *args, **own)

        return self.run(self.form(name, kind, **more), run)

    def to(self, name: str, *more: object) -> HttpResponse:
        return redirect(name, self.id, *more)

    def pressed_for(self, button: str, items: Mapping[T, bool]) -> list[T]:
        """The one item that the button names. "all" is those marked true that its page showed."""
        wanted, sent = self.request.POST.get(button), self.request.POST.get("shown")
        if wanted != "all":
            return [each for each in items if str(each) == wanted]
        shown = set(map(str, items) if sent is None else sent.split())
        return [each for each in items if items[each] and str(each) in shown]

    def number_in_query(self, name: str) -> int | None:
        text = self.request.GET.get(name, "")
        return int(text) if text.isdecimal() and len(text) < 10 else None

    def round_in_query(self) -> int | None:
        number = self.number_in_query("round")
        return None if number is None else queries.round_numbered(self.state, number).number

    def show(self, template: str, tab: str, **context: Any) -> HttpResponse:
        club, state = self.tournament.club, self.state
        may_organize = permissions.may(self.actor, May.ORGANIZE, club)
        is_referee = permissions.may(self.actor, May.REFEREE, club)
        running = not self.tournament.fingerprint
        role = "organizer" if may_organize else "referee" if is_referee else "reader"
        has_bracket = bool(self.snapshot.once(brackets_of))
        shared = {
            "tournament": self.tournament,
            "state": state,
            "club": Club.objects.get(id=club),
            "tab": tab,
            "tabs": tournament_tabs(state, tab, role, not running, has_bracket),
            "forms": self.forms,
            "is_referee": is_referee,
            "may_referee": is_referee and running,
            "may_organize": may_organize,
            "may_run": may_organize and running,
            # Said at the top, since the form that was refused may be gone from the page by now.
            "refusals": [e for form in self.forms.values() for e in form.non_field_errors()],
        }
        status = max((form.status for form in self.forms.values()), default=200)
        return render(self.request, template, shared | context, status=status)

"""The list's page, which a club and a tournament each show under their own tabs."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from clubs.access.permissions import May, actor_of, rights_of
from frame.refusals import Refused
from gameplay.hand_search import queries
from gameplay.hand_search.downloads import selection_file
from gameplay.hand_search.forms import FilterForm
from gameplay.hand_search.players import Player, name_in, players_called
from gameplay.hand_search.queries import FoundHand
from gameplay.hand_search.selection import FILTERS, Scope, Selection
from gameplay.matches.headings import Headings
from gameplay.matches.notes import noted_among
from gameplay.rules.protocol import Game
from gameplay.rules.registry import GAMES

TEMPLATE = "hand_search/list.html"
MOST_NAMESAKES = 30
_PEOPLE = ("player", "winner")


class Choice(NamedTuple):
    """A link that changes one filter."""

    text: str
    address: str


class ListedHand(NamedTuple):
    each: FoundHand
    game: Game
    title: str

    @property
    def seats(self) -> list[tuple[str, int, bool]]:
        """Each seat's name, its points, and whether it won."""
        found, winners = self.each.found, self.each.winners
        deltas = self.each.hand.deltas
        return [(name, deltas[seat], seat in winners) for seat, name in enumerate(found.names)]

    @property
    def patterns(self) -> list[object]:
        return [self.game.patterns.get(code, code) for code in self.each.patterns]


class HandsPage:
    """`address` is the list's own, and `show` renders the template under the owner's tabs."""

    def __init__(
        self,
        request: HttpRequest,
        scope: Scope,
        address: str,
        show: Callable[[dict[str, Any]], HttpResponse],
    ) -> None:
        self.request, self.scope, self.address, self._show = request, scope, address, show
        games = queries.games_in(scope)
        if (asked := GAMES.get(request.GET.get("game", ""))) and asked not in games:
            games.append(asked)
        self.form = FilterForm(request.GET, games)
        self._namesakes: list[Choice] = []
        self._granted = rights_of(actor_of(request.user), scope.club).granted

    def respond(self, kind: str = "") -> HttpResponseBase:
        """The list, or with `kind` its file."""
        if self.form.is_valid() and (people := self._people_typed()):
            return redirect(self._with(**people))
        if self.form.errors:
            return self._render({})
        data = self.form.cleaned_data
        try:
            selection = Selection(self.scope, **{name: data[name] for name in FILTERS})
            if kind and (file := self._file(selection, kind)):
                return file
            return self._render(self._found(selection))
        except Refused as refusal:
            self.form.add_error(None, refusal.say(_))
            return self._render({"latest": "after" in self.request.GET and self._with()})

    def _file(self, selection: Selection, kind: str) -> HttpResponseBase | None:
        """If it is refused, the list says why, and offers the other kinds."""
        try:
            return selection_file(self.request, selection, kind)
        except Refused as refusal:
            self.form.add_error(None, refusal.say(_))
            return None

    def _people_typed(self) -> dict[str, object]:
        """The filters to go on with, once each name that was typed is one person's."""
        changes: dict[str, object] = {}
        for name in _PEOPLE:
            box = f"{name}_name"
            if not (typed := self.form.cleaned_data[box]):
                continue
            found = players_called(self.scope, typed)
            if len(found) == 1:
                changes |= {name: found[0].person.id, box: ""}
            elif found:
                self.form.add_error(box, _("More than one player has that name. Choose one."))
                self._namesakes = self._namesakes or [*self._choices(name, found)]
            else:
                self.form.add_error(box, _("No player here has that name."))
        return {} if self.form.errors else changes

    def _choices(self, name: str, found: list[Player]) -> Iterator[Choice]:
        for person, detail in found[:MOST_NAMESAKES]:
            address = self._with(**{name: person.id, f"{name}_name": ""})
            yield Choice(f"{person.name} {detail}".strip(), address)

    def _found(self, selection: Selection) -> dict[str, Any]:
        after, headings = self.request.GET.get("after", ""), Headings()
        page = queries.page_after(selection, after)
        noted = noted_among([each.hand.id for each in page.hands])
        return {
            "searched": True,
            "noted": noted if May.SEE_CLUB in self._granted else (),
            "hands": [
                ListedHand(each, GAMES[each.found.match.game], headings.title_of(each.found.match))
                for each in page.hands
            ],
            "earlier": page.next and self._with(after=page.next),
            "latest": after and self._with(),
            "files": f"{self.address.removesuffix('/')}.",
            "filters": self._with().partition("?")[2],
        }

    def _render(self, found: dict[str, Any]) -> HttpResponse:
        context = {
            "form": self.form,
            "address": self.address,
            "own_club": May.SEE_CLUB in self._granted and self.scope.club,
            "may_collect": May.ORGANIZE in self._granted,
            "chosen": list(self._chosen()),
            "namesakes": self._namesakes,
            "behind": queries.is_behind(self.scope),
        }
        response = self._show(context | found)
        response.status_code = self.form.status
        return response

    def _chosen(self) -> Iterator[Choice]:
        """Each filter that is set, in words, with the link that takes it off."""
        for name in FILTERS:
            if not (value := self.form.cleaned_data.get(name)):
                continue
            field = self.form.fields[f"{name}_name" if name in _PEOPLE else name]
            if name in _PEOPLE:
                value = name_in(self.scope, value) or "?"
            said = dict(getattr(field, "choices", ())).get(value, value)
            text = _("%(filter)s: %(value)s") % {"filter": field.label, "value": said}
            yield Choice(str(field.label) if value is True else text, self._with(**{name: ""}))

    def _with(self, **changes: object) -> str:
        """The address of the first page, with these filters changed and the empty ones left out."""
        kept = {name: self.request.GET.get(name) for name in self.form.fields} | changes
        query = urlencode({name: value for name, value in kept.items() if value})
        return f"{self.address}?{query}" if query else self.address

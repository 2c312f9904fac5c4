"""A practice table's pages, what its script sends, and the administrator's switch."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.timezone import localdate
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from msgspec.structs import replace

from clubs.access import permissions
from clubs.pages import posted
from frame import jsonlines
from frame.addresses import subscriber_of
from frame.errors import error_page
from frame.refusals import Refused
from gameplay.matches.downloads import as_download
from gameplay.play.frames import Frame, page_context
from gameplay.practice import cookies, switch
from gameplay.practice.forms import SetupForm, SwitchForm
from gameplay.practice.page_frames import hint_in_words, names_at, present_frame
from gameplay.practice.storage import Full, StoredTable
from gameplay.practice.table import Setup, Table, next_hand
from gameplay.practice.thinking import (
    Busy,
    after_choice,
    after_deal,
    in_turn,
    new_secret,
    open_table,
)
from gameplay.replay.outline import Bookmark, HandLine, Outline
from gameplay.replay.page_data import ReplayPage
from gameplay.rules.observation import HandInPlay
from gameplay.rules.protocol import Game
from gameplay.rules.record import Heading, write_record
from gameplay.rules.registry import rules_for
from ledger.forms import SITE
from ledger.long_requests import may_wait

View = Callable[..., HttpResponse]

_SHOWS_OR_TAKES = require_http_methods(["GET", "HEAD", "POST"])
# Long enough to see each move.
_BEAT_MS = 900
_LONGEST_SENT = jsonlines.MIB
_BUSY_SECONDS, _FULL_SECONDS = 2, 120


def at_a_game(view: View) -> View:
    """The view is given the game, if it can be practised. It gives way to a hall's tables."""

    @may_wait
    @login_not_required
    @gzip_page
    @never_cache
    @wraps(view)
    def checked(request: HttpRequest, game_id: str, **path: Any) -> HttpResponse:
        game = next((each for each in switch.practice_games() if each.id == game_id), None)
        if game is None:
            title = _("This site does not offer that practice now.")
            return error_page(request, 404, "no_practice", title, _("The rules are still here."))
        try:
            return view(request, game, **path)
        except Refused as refusal:
            return error_page(request, 400, refusal.code, _("Nothing was done."), refusal.say(_))
        except Full:
            title, status, seconds = _("Every practice table is taken."), 429, _FULL_SECONDS
            advice = _("Please come back in a few minutes. Meanwhile you could read the rules.")
        except Busy:
            title, status, seconds = _("The bots are busy at other tables."), 503, _BUSY_SECONDS
            advice = _("Please try again in a moment.")
        response = error_page(request, status, "throttled", title, advice)
        response["Retry-After"] = seconds
        return response

    return checked


@_SHOWS_OR_TAKES
@at_a_game
def practice(request: HttpRequest, game: Game) -> HttpResponse:
    """A GET shows this browser's table, or else a button that opens one."""
    stored = _stored(request, game)
    if request.method == "POST":
        return _start(request, game, stored)
    if stored.table is None:
        return render(request, "practice/welcome.html", {"game": game})
    first = {
        "frame": present_frame(stored.table, _address(game)),
        "beat": _BEAT_MS * settings.TABLE_PACE,
    }
    context = page_context(game, stored.table.setup.options) | {"first": first}
    return render(request, "practice/table.html", context)


@_SHOWS_OR_TAKES
@at_a_game
def setup(request: HttpRequest, game: Game) -> HttpResponse:
    stored = _stored(request, game)
    before = stored.table.setup if stored.table else cookies.setup_of(request, game)
    form = SetupForm(posted(request), before)
    if form.is_valid():
        response = _sit_down(request, stored, form.setup())
        cookies.keep_setup(form.setup(), response)
        return response
    context = {"game": game, "form": form, "has_table": stored.table is not None}
    return render(request, "practice/setup.html", context, status=form.status)


@require_POST
@at_a_game
def choose(request: HttpRequest, game: Game) -> HttpResponse:
    sent, stored = _sent(request), _stored(request, game)
    table = stored.table
    if not table or not table.choices or sent.get("decision") != table.decision:
        return _moved_on(table)
    return _play(request, game, stored, after_choice, sent.get("move"))


@require_POST
@at_a_game
def deal(request: HttpRequest, game: Game) -> HttpResponse:
    sent, stored = _sent(request), _stored(request, game)
    table = stored.table
    if not table or table.choices or sent.get("after") != table.key:
        return _moved_on(table)
    return _play(request, game, stored, after_deal, new_secret())


@require_POST
@at_a_game
def hint(request: HttpRequest, game: Game) -> HttpResponse:
    sent, stored = _sent(request), _stored(request, game)
    table = stored.table
    if not table or not table.choices or sent.get("decision") != table.decision:
        return _moved_on(table)
    return JsonResponse(in_turn(request, hint_in_words, table))


@require_safe
@at_a_game
def replay(request: HttpRequest, game: Game, number: int, move: int = 1) -> HttpResponse:
    table = _stored(request, game).table
    if not table or not (events := table.ended_hand(number)):
        return redirect(_address(game))
    rules, base = table.setup.rules, reverse("practice_replay", args=[game.id, number])
    verdict = HandInPlay(rules, events).hand.verdict()
    outline = Outline([HandLine(verdict.outcome, verdict.winner, verdict.deltas, ())])
    page = ReplayPage(rules, names_at(table), outline, base, is_alone=True)
    context = page.context(request, Bookmark(1, move), events) | {
        "title": _("Practice, hand %(number)s") % {"number": number},
        "back": _address(game),
        "back_to": _("Back to the table"),
    }
    return render(request, "replay/alone.html", context)


@require_safe
@at_a_game
def record(request: HttpRequest, game: Game, number: int) -> HttpResponse:
    table = _stored(request, game).table
    if not table or not (events := table.ended_hand(number)):
        return redirect(_address(game))
    heading = Heading(_("Practice, hand %(number)s") % {"number": number}, str(localdate()))
    lines = write_record(table.setup.rules, names_at(table), events, heading)
    return as_download("".join(lines), f"{heading.date}-{game.id}-practice-{number}")


def switch_page(request: HttpRequest) -> HttpResponse:
    actor = permissions.actor_of(request.user)
    permissions.require_administrator(actor)
    form = SwitchForm(posted(request), stored=lambda: {"on": switch.is_on()})
    if form.run_once(actor, SITE, lambda data: switch.switch_practice(actor, data["on"])):
        is_on = form.cleaned_data["on"]
        messages.success(request, _("Practice is on.") if is_on else _("Practice is off."))
        return redirect("home")
    context = {"form": form, "title": _("Switch practice on or off")}
    return render(request, "frame/form_page.html", context, status=form.status)


def _start(request: HttpRequest, game: Game, stored: StoredTable) -> HttpResponse:
    """An event's page names its own rules. A table that is there is gone on with."""
    table = stored.table
    wanted = table.setup if table else cookies.setup_of(request, game)
    if "options" in request.POST:
        named = _object_in(request.POST["options"])
        seats = {str(each): each for each in game.seats}.get(request.POST.get("seats", ""))
        rules = rules_for(game.id, named, seats or wanted.seats)
        wanted = replace(wanted, options=rules.options, seats=rules.seats)
    return _sit_down(request, stored, wanted)


def _sit_down(request: HttpRequest, stored: StoredTable, wanted: Setup) -> HttpResponse:
    """With cards in hand. Other rules begin a new table, and another level does not."""
    table = stored.table
    stored.require_room()
    if table is None or table.setup.rules != wanted.rules:
        table = open_table(wanted, new_secret())
    elif not (table := replace(table, setup=wanted)).choices:
        table = in_turn(request, next_hand, table, new_secret())
    if table != stored.table:
        stored.save(table)
    response = redirect("practice", wanted.game)
    cookies.keep_key(request, response)
    return response


def _play(
    request: HttpRequest,
    game: Game,
    stored: StoredTable,
    step: Callable[..., tuple[Table, list[Frame]]],
    given: object,
) -> HttpResponse:
    stored.require_room()
    table, frames = in_turn(request, step, stored.table, given, _address(game))
    return _frames(frames) if stored.save(table) else _moved_on(_stored(request, game).table)


def _moved_on(table: Table | None) -> HttpResponse:
    """Nothing was done, and this is how the table stands. One that has expired has no frame."""
    return _frames([present_frame(table, _address(table.setup.rules.game))] if table else [], 409)


def _frames(frames: list[Frame], status: int = 200) -> HttpResponse:
    return JsonResponse({"frames": frames}, status=status)


def _sent(request: HttpRequest) -> dict[str, Any]:
    return _object_in(request.body.decode(errors="replace"))


def _object_in(text: str) -> dict[str, Any]:
    jsonlines.check_size(len(text), _LONGEST_SENT)
    return jsonlines.read_object(text, None, _LONGEST_SENT)


def _stored(request: HttpRequest, game: Game) -> StoredTable:
    return StoredTable(cookies.key_of(request), game.id, subscriber_of(request) or "")


def _address(game: Game) -> str:
    return reverse("practice", args=[game.id])

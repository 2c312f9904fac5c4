"""The days whose puzzles can be reached, and each one's puzzle, found once in a process."""

from datetime import date, timedelta
from typing import Any

from django.http import Http404, HttpRequest
from django.utils import timezone

from frame.phrases import phrase, quoted
from frame.refusals import Refused
from gameplay.lessons.courses import course_or_404
from gameplay.lessons.positions import rules_of
from gameplay.lessons.puzzles import Puzzle, puzzle_of
from gameplay.rules.protocol import Rules
from ledger.feed.caching import Cache
from ledger.feed.scopes import Scope
from ledger.long_requests import in_child

# All of them fit in the cache, which bounds the thinking that visitors can ask for.
DAYS_BACK = 365

_puzzles: Cache[Puzzle] = Cache(2 * DAYS_BACK)


def of_today(request: Any, **path: Any) -> Scope:
    return Scope(moment=timezone.localdate().toordinal())


def open_days() -> tuple[date, date]:
    today = timezone.localdate()
    return today - timedelta(DAYS_BACK), today


def _read_day(typed: str | None) -> date:
    first, today = open_days()
    try:
        day = date.fromisoformat(typed) if typed else today
    except ValueError:
        cause = phrase(
            "“%(text)s” is not a day. Write it like this: %(today)s.",
            text=quoted(typed),
            today=today,
        )
        raise Refused("bad_day", cause) from None
    if not first <= day <= today:
        cause = phrase(
            "There is a puzzle for each day from %(first)s to today, %(today)s.",
            first=first,
            today=today,
        )
        raise Refused("no_puzzle", cause)
    return day


def puzzle_asked_for(request: HttpRequest, game_id: str) -> tuple[Rules, date, Puzzle]:
    game, course = course_or_404(game_id)
    if game.coach is None:
        raise Http404
    rules, day = rules_of(game, course), _read_day(request.GET.get("day"))
    key = (game.id, rules.seats, day)
    return rules, day, _puzzles.get(key, tuple, lambda: in_child(request, puzzle_of, *key))

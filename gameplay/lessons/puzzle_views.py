"""A day's puzzle on the table, and on a page of its own, the answer."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import wraps
from typing import Any, NamedTuple

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from frame.phrases import phrase, quoted
from frame.refusals import Refused
from gameplay.catalogue.card_drawing import say_with_cards
from gameplay.lessons.courses import course_or_404
from gameplay.lessons.days import of_today, open_days, puzzle_asked_for
from gameplay.play.frames import cards_in, frame_of, page_context
from gameplay.play.seen_hand import SeenHand
from gameplay.rules.card_text import with_cards_marked
from gameplay.rules.observation import observation_of
from gameplay.rules.protocol import Advice, Game
from ledger.feed.responses import cached_view
from ledger.long_requests import may_wait


class _Day(NamedTuple):
    day: date
    seen: SeenHand
    names: list[str]
    # By the card to play, best first.
    advice: dict[str, Advice]

    @classmethod
    def asked_for(cls, request: HttpRequest, game_id: str) -> "_Day":
        game, course = course_or_404(game_id)
        rules, day, (seat, events, advice) = puzzle_asked_for(request, game_id)
        names = [course.seat_names[each - seat].say(gettext) for each in range(rules.seats)]
        by_card = {cards_in(game, each.move): each for each in advice if each.move}
        return cls(day, SeenHand.in_play(rules, events, seat), names, by_card)

    @property
    def game(self) -> Game:
        return self.seen.rules.game

    def context(self) -> dict[str, Any]:
        first, today = open_days()
        return {
            "game": self.game,
            "day": self.day,
            "earlier": self.day > first and self.day - timedelta(1),
            "later": self.day < today and self.day + timedelta(1),
        }


def _puzzle_page(view: Callable[[HttpRequest, _Day], HttpResponse]) -> Callable[..., HttpResponse]:
    @may_wait
    @login_not_required
    @require_safe
    @cached_view(of_today)
    @wraps(view)
    def page(request: HttpRequest, game_id: str) -> HttpResponse:
        try:
            return view(request, _Day.asked_for(request, game_id))
        except Refused as refusal:
            context = {"game_id": game_id, "cause": refusal.cause}
            status = 404 if refusal.code == "no_puzzle" else 400
            return render(request, "lessons/no_puzzle.html", context, status=status)

    return page


@_puzzle_page
def puzzle(request: HttpRequest, asked: _Day) -> HttpResponse:
    seen, key = asked.seen, f"puzzle-{asked.day}"
    # In the rules' order, since the advice's would tell the answer.
    choices = observation_of(seen.rules, seen.events, seen.seat).choices()
    frame = frame_of(seen, asked.names, key, decision=key, choices=choices)
    context = page_context(asked.game) | asked.context() | {"frame": frame}
    return render(request, "lessons/puzzle.html", context)


@_puzzle_page
def answer(request: HttpRequest, asked: _Day) -> HttpResponse:
    game, picked, own = asked.game, request.GET.get("card", ""), asked.seen.own
    if picked and picked not in asked.advice:
        cause = phrase("“%(text)s” is not one of this puzzle’s choices.", text=quoted(picked))
        raise Refused("not_a_choice", cause)
    assert own
    best = next(iter(asked.advice))
    rows = [
        {
            "card": card,
            "points": f"{each.points:+.1f}".replace("-", "−"),
            "win": f"{each.win:.0%}",
            "reason": each.reason
            and say_with_cards(game, with_cards_marked(each.reason, game.kinds)),
        }
        for card, each in asked.advice.items()
    ]
    context = {
        "picked": picked,
        "best": rows[0],
        "yours": next((row for row in rows[1:] if row["card"] == picked), None),
        "rows": rows,
        "outcome": picked and ("right" if picked == best else "wrong"),
        "held": game.arrange(own.concealed or ""),
    }
    return render(request, "lessons/answer.html", asked.context() | context)

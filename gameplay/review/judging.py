"""One hand's review, as it is kept. Its events are counted from 1."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from frame.phrases import to_json
from gameplay.bots.levels import advise
from gameplay.bots.positions import knows_its_cards
from gameplay.bots.reviewing import Decision, decisions_of
from gameplay.review.plays import Play
from gameplay.rules.chance import Chance
from gameplay.rules.observation import HandInPlay
from gameplay.rules.protocol import Choice


class JudgedChoice(Struct, array_like=True):
    move: Choice
    points: float | None
    win: float | None
    # A phrase, as data.
    reason: dict[str, Any] | None
    mistake: str | None


class JudgedDecision(Struct, array_like=True):
    line: int
    after: int
    seat: int
    # Best first. `played` and `best` are places in it.
    choices: list[JudgedChoice]
    played: int
    best: int
    loss: float | None
    mistake: str | None

    def as_json(self, play: Play) -> dict[str, Any]:
        return {
            "line": play.line_of(self.line),
            "seat": self.seat,
            "played": self.choices[self.played].move,
            "best": self.choices[self.best].move,
            "loss": self.loss,
        }


class HandReview(Struct, array_like=True):
    decisions: list[JudgedDecision]
    # By seat: each event after which it knew its chance of winning, and that chance.
    prospects: dict[int, dict[int, float]]


def judge(play: Play, progress: Callable[[int, int], None]) -> HandReview:
    length, decisions = len(play.events), []
    for decision in decisions_of(play.rules, list(enumerate(play.events, 1))):
        decisions.append(_judged(decision))
        progress(decision.after, 2 * length)
    if not play.rules.game.coach:
        return HandReview(decisions, {})
    known = {(each.seat, each.after): each.choices[0].win for each in decisions}
    prospects: dict[int, dict[int, float]] = {}
    in_play = HandInPlay(play.rules, play.events[:1])
    for number, event in enumerate(play.events[1:], 1):
        for seen in map(in_play.observe, range(play.rules.seats)):
            win = known.get((seen.seat, number))
            if win is None and seen.choices() and knows_its_cards(seen):
                win = advise(seen, "strong", Chance(""))[0].win
            if win is not None:
                prospects.setdefault(seen.seat, {})[number] = win
        in_play.apply(event)
        progress(length + number, 2 * length)
    if in_play.hand.over:
        for seat, chances in prospects.items():
            chances[length] = float(seat == in_play.hand.verdict().winner)
    return HandReview(decisions, prospects)


def _judged(decision: Decision) -> JudgedDecision:
    advice = decision.advice
    choices = [
        JudgedChoice(
            each.move,
            each.points,
            each.win,
            to_json(each.reason) if each.reason else None,
            each.mistake,
        )
        for each in advice
    ]
    return JudgedDecision(
        decision.line,
        decision.after,
        decision.seat,
        choices,
        advice.index(decision.played),
        advice.index(decision.best),
        decision.loss,
        decision.mistake,
    )

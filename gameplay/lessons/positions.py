"""Where each step of a lesson stands, and what the learner may do there."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gameplay.play.seen_hand import SeenHand
from gameplay.rules.course import Course, Lesson, LessonStep, Play
from gameplay.rules.observation import HandInPlay
from gameplay.rules.protocol import Choice, Game, Rules
from gameplay.rules.registry import rules_for

LEARNER = 0


class Position(NamedTuple):
    step: LessonStep
    before: SeenHand
    # As the rules give them.
    choices: Sequence[Choice]
    # Once the step's task is done.
    after: SeenHand


def rules_of(game: Game, course: Course) -> Rules:
    return rules_for(game.id, None, len(course.seat_names))


def positions_of(rules: Rules, lesson: Lesson) -> Iterator[Position]:
    play = HandInPlay(rules, lesson.opening)
    for step in lesson.steps:
        for event in step.events:
            play.apply(event)
        before, choices = _seen(play), play.hand.choices(LEARNER)
        if isinstance(step.task, Play) and step.task.move:
            play.apply(step.task.move)
        yield Position(step, before, choices, _seen(play))


def _seen(play: HandInPlay) -> SeenHand:
    if play.hand.over:
        return SeenHand.ended(play.rules, [*play.events], play.hand, LEARNER)
    return SeenHand.in_play(play.rules, play.events, LEARNER)

"""A lesson's steps as `lesson.js` takes them: two frames each, and the reply to every choice."""

from collections.abc import Iterator
from typing import Any

from django.utils.html import format_html
from django.utils.translation import gettext

from frame.phrases import Phrase, phrase
from gameplay.catalogue.card_drawing import row, say_with_cards
from gameplay.lessons.positions import Position, positions_of, rules_of
from gameplay.play.frames import Frame, choice_of, frame_of
from gameplay.play.seen_hand import SeenHand
from gameplay.rules.card_text import Cards
from gameplay.rules.course import Course, Find, LessonStep, Play, Question
from gameplay.rules.protocol import Game

Button = dict[str, Any]


def steps_of(game: Game, course: Course, number: int) -> list[dict[str, Any]]:
    lesson, names = course.lessons[number - 1], [name.say(gettext) for name in course.seat_names]

    def frame(seen: SeenHand, step: LessonStep) -> Frame:
        # The result holds the answers to any question about it.
        hidden = {"outlook": lesson.hides_outlook, "result": step.task is not None}
        whole = frame_of(seen, names, f"lesson-{number}")
        return whole | {part: "" for part, is_hidden in hidden.items() if is_hidden}

    return [
        {
            "text": say_with_cards(game, at.step.text),
            "chart": "".join(row(game, cards, heads=True) for cards in at.step.chart),
            "before": frame(at.before, at.step),
            "choices": list(_buttons(game, course, at)),
            "after": frame(at.after, at.step),
        }
        for at in positions_of(rules_of(game, course), lesson)
    ]


def _buttons(game: Game, course: Course, position: Position) -> Iterator[Button]:
    def judged(button: Button, is_right: bool, reply: Phrase) -> Button:
        return button | {"right": is_right, "reply": say_with_cards(game, reply)}

    def about(card: str, hint: Phrase) -> Phrase:
        named = {"card": Cards(card), "name": course.describe(card), "hint": hint}
        return phrase("%(card)s is the %(name)s. %(hint)s", **named)

    task, own = position.step.task, position.before.own
    if isinstance(task, Find) and own and own.concealed:
        label = format_html("<b>{}</b>", gettext("This one"))
        for card in dict.fromkeys(game.split(own.concealed)):
            is_right = card in game.split(task.cards)
            button = {"move": {"type": "find", "card": card}, "picks": [card], "html": label}
            yield judged(button, is_right, task.praise if is_right else about(card, task.hint))
    elif isinstance(task, Question):
        for place, (answer, reply) in enumerate(task.answers):
            move, html = {"type": "answer", "place": place}, say_with_cards(game, answer)
            yield judged({"move": move, "picks": None, "html": html}, place == task.right, reply)
    elif isinstance(task, Play):
        replies = [(task.move, task.praise), *task.objections]
        for choice in position.choices:
            said = next((why for move, why in replies if move == choice), task.hint)
            assert said
            yield judged(choice_of(game, choice), choice == task.move, said)

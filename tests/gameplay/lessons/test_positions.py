"""The lessons say nothing that the engine doesn't."""

import pytest

from gameplay.lessons.positions import LEARNER, positions_of, rules_of
from gameplay.rules.chance import Chance
from gameplay.rules.course import Find, Play, Question
from gameplay.rules.daer.cards import pack
from gameplay.rules.daer.columns import CHI
from gameplay.rules.daer.patterns import TIERS
from gameplay.rules.observation import HandInPlay, resample
from gameplay.rules.record import read_record, write_record
from gameplay.rules.registry import GAMES

GAME = GAMES["daer"]
RULES = rules_of(GAME, GAME.course)
LESSONS = GAME.course.lessons
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=range(1, len(LESSONS) + 1))


def record_of(lesson):
    events = list(lesson.opening)
    for step in lesson.steps:
        events += step.events
        if isinstance(step.task, Play) and step.task.move:
            events.append(step.task.move)
    return events


def position(lesson, step):
    return list(positions_of(RULES, LESSONS[lesson - 1]))[step - 1]


def groups_of(seen):
    return [*GAME.arrange(seen.own.concealed), *seen.own.laid]


def figures_of(seen):
    """What the engine makes of a position, under the names that the lessons' words use."""
    if verdict := seen.verdict:
        win = verdict.score
        points = verdict.deltas[LEARNER]
        return {"hu": win.hu, "tier": win.figure, "value": win.value, "points": points}
    return {
        "hu": sum(group.figure or 0 for group in groups_of(seen)),
        "waits": "".join(wait.card for wait in seen.own.waiting),
        "passed": seen.own.passed,
        "least": RULES.options["min_hu"],
    }


def statements(at):
    """Each thing that a step says is so, with the position that it speaks of."""
    task = at.step.task
    yield at.step.text, at.before
    if isinstance(task, Question):
        yield from ((each, at.before) for each in task.answers[task.right])
        yield from ((reply, at.before) for _, reply in task.answers)
    elif task:
        yield from ((each, at.after) for each in (task.praise, task.hint) if each)
    for move, objection in task.objections if isinstance(task, Play) else ():
        events = [*at.before.events, *filter(None, [move])]
        yield objection, at.before.in_play(RULES, events, LEARNER)


@each_lesson
def test_a_lesson_is_a_record_with_no_foul(lesson):
    text = "".join(write_record(RULES, ["a", "b", "c"], record_of(lesson)))

    (hand,) = read_record(text.encode()).replay.hands

    assert not hand.verdict().fouls


@each_lesson
def test_the_others_can_hold_cards_with_which_they_too_have_not_fouled(lesson):
    events = [event for event in record_of(lesson) if event["type"] != "win"]

    whole = resample(HandInPlay(RULES, events).observe(LEARNER), Chance("lesson"))

    assert all(whole.events[0]["hands"])
    assert not whole.hand.verdict().fouls


@each_lesson
def test_a_task_can_be_done_and_every_wrong_choice_has_a_reply(lesson):
    for step, before, choices, _ in positions_of(RULES, lesson):
        task = step.task
        if isinstance(task, Find):
            assert set(task.cards) < set(before.own.concealed)
        elif isinstance(task, Play):
            answered = [task.move, *(move for move, _ in task.objections)]
            assert all(move in choices for move in answered)
            assert task.hint or all(move in answered for move in choices)


def test_every_figure_and_column_in_the_words_is_the_engines():
    checked = set()
    for at in (at for lesson in LESSONS for at in positions_of(RULES, lesson)):
        for told, seen in statements(at):
            figures = figures_of(seen)
            said = {
                k: v for k, v in told.values.items() if k not in ("card", "cards", "big", "small")
            }
            checked |= said.keys()
            column, worth = said.pop("column", None), said.pop("column_hu", None)
            assert said == {name: figures[name] for name in said}, told.text
            if column or worth is not None:
                groups = [*groups_of(seen), *groups_of(at.before)]
                assert any(
                    column in (None, group.cards) and worth in (None, group.figure)
                    for group in groups
                ), told.text

    assert checked >= {"hu", "column_hu", "waits", "passed", "tier", "value", "points"}


def test_only_the_right_cards_are_a_column():
    task = position(2, 1).step.task

    found = [n for n, (label, _) in enumerate(task.answers) if pack(label.values["cards"]) in CHI]

    assert found == [task.right]


def test_what_is_called_compulsory_is_the_only_choice():
    only = [position(*at).choices for at in ((3, 2), (4, 2), (4, 4), (7, 1))]

    assert [choice["type"] for (choice,) in only] == ["long", "peng", "zhao", "peng"]


def test_no_discard_follows_the_second_four():
    assert HandInPlay(RULES, record_of(LESSONS[3])).hand.due() == ("draw", 1)


def test_the_passed_card_could_be_eaten_once_and_not_again():
    assert [each and each["type"] for each in position(6, 1).choices] == ["chi", None]
    assert position(6, 2).choices == [None]


def test_only_the_right_discard_leaves_the_hand_waiting():
    at = position(7, 2)

    after = [at.before.in_play(RULES, [*at.before.events, move], LEARNER) for move in at.choices]

    assert [seen.events[-1] for seen in after if seen.own.waiting] == [at.step.task.move]


def test_the_big_three_does_not_win_and_the_small_one_is_self_drawn():
    assert position(8, 1).choices == [None]
    verdict = position(8, 2).after.verdict
    assert (verdict.score.patterns, verdict.score.multiplier) == (("zimo",), 2)
    assert verdict.deltas == position(9, 3).before.verdict.deltas == (16, -8, -8)


def test_the_other_multipliers_are_as_told():
    assert (TIERS["hong"].factor, TIERS["wu"].factor) == (2, 4)

"""A winning hand that is tapped in scores as the same hand does move by move."""

import pytest

from frame.refusals import Refused
from gameplay.rules.entry import score_winning_hand
from gameplay.rules.events import read_event
from gameplay.rules.registry import rules_for
from gameplay.rules.replay import Replay, replay_events
from gameplay.rules.simulation import simulate_hands
from tests.gameplay.rules.daer.scripts import WAITING
from tests.gameplay.rules.winning_hands import at_the_end


def scored(rules, shown, last=()):
    given = {name: value for name, value in shown.items() if value is not None}
    return read_event(rules, score_winning_hand(rules, last, given))


@pytest.mark.parametrize(
    ("game", "seats", "options"),
    [
        ("daer", 4, {}),
        ("daer", 3, {"scoring": "mingtang", "discarder_pays": True}),
        ("changpai", 4, {}),
        ("changpai", 4, {"dang": "offered", "discarder_pays": True}),
        ("jielong", 3, {}),
        ("tiengow", 4, {}),
        ("tiengow", 3, {}),
        ("gupai", 4, {}),
        ("gupai", 4, {"style": "changde"}),
    ],
)
def test_it_scores_as_the_whole_record_does(game, seats, options):
    rules = rules_for(game, options, seats)
    events = [event for hand in simulate_hands(rules, 80, "shown") for event in hand]

    entered, last = Replay(rules), []

    for hand in replay_events(rules, events).hands:
        verdict = hand.verdict()
        result = scored(rules, at_the_end(rules, hand), last)
        last = [entered.play(result, 1).opening()]
        again = entered.hands[-1].verdict()

        assert (again.outcome, again.winner) == (verdict.outcome, verdict.winner)
        assert again.deltas == verdict.deltas
        assert again.as_json().get("patterns") == verdict.as_json().get("patterns")


DAER = {"dealer": 0, "winner": 1, "hand": WAITING, "card": "十", "discarder": 0}
TRICKS = {"dealer": 0, "winner": 1, "last": "66", "stacks": [2, 2, 2, 2]}


@pytest.mark.parametrize(
    ("game", "shown", "words"),
    [
        ("daer", DAER | {"winner": None}, "Choose the winner"),
        ("daer", DAER | {"winner": 2}, "is the sitter"),
        ("daer", DAER | {"discarder": 1}, "can't have discarded"),
        ("daer", DAER | {"card": "玖"}, "call the referee"),
        ("daer", DAER | {"arrival": "own_draw"}, "if, and only if"),
        ("daer", DAER | {"arrival": "discard di", "discarder": 3}, "does not fit this dealer"),
        ("daer", DAER | {"discarder": None}, "Fill in “How the winning card came”"),
        ("daer", DAER | {"arrival": "post"}, "must be one of"),
        ("changpai", {"dealer": 0, "winner": 1, "hand": "11 11"}, "call the referee"),
        ("jielong", {"dealer": 0, "folded": ["12", "12", None, None]}, "too many"),
        ("tiengow", TRICKS | {"stacks": [2, 2, 2, 1]}, "add up to 8, not 7"),
        ("tiengow", TRICKS | {"last": "66 12"}, "played together"),
        ("tiengow", TRICKS | {"fours": [10**9, 0, 0, 0]}, "too few stacks"),
        ("tiengow", TRICKS | {"caught": 0}, "catches the Three"),
        ("gupai", TRICKS | {"last": None}, "Fill in"),
        ("gupai", TRICKS | {"supreme": 0, "last": "12"}, "two tricks"),
    ],
)
def test_what_cannot_be_is_refused(game, shown, words):
    with pytest.raises(Refused, match=words):
        scored(rules_for(game, {}, 4), shown)


def test_the_recorded_points_stand_where_the_cards_say_otherwise():
    rules = rules_for("daer", {}, 4)
    result = scored(rules, DAER) | {"deltas": [-1, 1, 0, 0]}

    verdict = replay_events(rules, [result]).hands[0].verdict()

    assert (verdict.outcome, verdict.deltas, verdict.score) == ("entered", (-1, 1, 0, 0), None)


def test_it_ends_a_hand_in_progress_and_a_penalty_replaces_it():
    rules = rules_for("daer", {}, 4)
    events = [{"type": "deal", "dealer": 0}, scored(rules, DAER)]
    penalty = {"type": "penalty", "seat": 1, "foul": "false_win"}

    assert [hand.verdict().outcome for hand in replay_events(rules, events).hands] == ["win"]
    assert replay_events(rules, [*events, penalty]).hands[0].verdict().outcome == "foul"


def test_a_winning_hand_stored_with_a_blank_arrival_is_still_explained():
    rules, shown = rules_for("daer", {}, 4), {k: v for k, v in DAER.items() if k != "discarder"}
    stored = scored(rules, shown | {"arrival": "draw"}) | {"winning_hand": shown}

    assert replay_events(rules, [stored]).hands[0].verdict().outcome == "win"


def test_an_explanation_names_no_tile_that_was_not_entered():
    rules = rules_for("tiengow", {}, 4)
    result = scored(rules, TRICKS | {"last": "55", "stacks": [4, 4, 0, 0], "fours": [1, 0, 0, 0]})

    explained = replay_events(rules, [result]).hands[0].verdict().score.explain()

    said = " ".join(step.say() for step in explained.steps)
    assert "took a trick of four tiles" in said
    assert not set(said.replace(":", " ").split()) & {*rules.game.kinds, "?"}

"""From one hand to the next: the deal, `carry`, `result`, and wins that wait for a reveal."""

import pytest

from frame.refusals import Refused
from gameplay.rules.registry import rules_for
from gameplay.rules.replay import replay_events
from tests.gameplay.rules.daer.scripts import (
    WAITING,
    exhausting,
    known,
    move,
    moves,
    replayed,
    watched,
)


def deal(dealer, **more):
    return {"type": "deal", "dealer": dealer, **more}


def result(*deltas, **more):
    return {"type": "result", "deltas": list(deltas), **more}


def outcomes(events, seats=2):
    return [hand.verdict().outcome for hand in replayed(events, seats).hands]


@pytest.mark.parametrize(
    ("seats", "script", "dealer"),
    [
        (4, "0 win", 0),
        (4, "3 win", 1),
        (4, f"{exhausting(4)}; exhausted", 0),
        (4, "3 win; 3 penalty other", 0),
        (3, "0 win", 0),
        (3, "2 win", 2),
        (3, f"{exhausting(3)}; exhausted", 1),
        (2, "0 penalty other", 1),
    ],
)
def test_who_deals_next(seats, script, dealer):
    events = [deal(0), *moves(script)]

    assert len(replayed([*events, deal(dealer)], seats).hands) == 2
    with pytest.raises(Refused, match="The deal falls to"):
        replayed([*events, deal((dealer + 1) % seats)], seats)


def test_an_exhausted_hand_gives_the_sitter_a_point_from_each():
    assert watched(f"{exhausting(4)}; exhausted", 4).verdict().deltas == (-1, -1, 3, -1)
    assert watched(f"{exhausting(3)}; exhausted", 3).verdict().deltas == (0, 0, 0)


def test_a_win_is_pending_until_its_seat_is_revealed():
    pending = watched("0 discard 十; 1 win").verdict()
    settled = watched(f"0 discard 十; 1 win; 1 reveal {WAITING}").verdict()

    assert (pending.outcome, pending.winner, pending.deltas) == ("pending", 1, (0, 0))
    assert (settled.outcome, settled.deltas) == ("win", (-4, 4))


def test_a_reveal_that_shows_a_false_win_moves_the_deal_as_a_foul_does():
    hand = watched(f"0 discard 玖; 3 win; 3 reveal {WAITING}", seats=4)

    assert (hand.verdict().fouls, hand.succession().dealer) == (((4, 3, "false_win"),), 0)


def test_a_reveal_in_the_middle_makes_the_seat_known_from_then_on():
    with pytest.raises(Refused, match="B does not hold 十十"):
        watched(f"0 discard 十; 1 reveal {WAITING}; 1 peng 十")


def test_a_deal_with_carry_is_not_checked_against_the_hand_before():
    assert outcomes([deal(0), move("0 win"), deal(1, carry={})]) == ["pending", "unfinished"]
    assert outcomes([deal(0), deal(1, carry={})]) == ["unfinished", "unfinished"]


def test_a_deal_without_carry_is_refused_during_a_hand():
    with pytest.raises(Refused, match="Line 3: The hand in progress must end"):
        replayed([deal(0), deal(0)])


def test_a_result_is_a_hand_by_itself_and_anyone_deals_next():
    replay = replayed([result(3, -3, winner=0), result(0, 0), deal(1)])

    assert [hand.verdict()[:3] for hand in replay.hands] == [
        ("entered", (3, -3), 0),
        ("entered", (0, 0), None),
        ("unfinished", (0, 0), None),
    ]


def test_a_result_ends_the_hand_in_progress_and_keeps_its_fouls():
    events = [*known("0 discard 一", {0: "一一一"}), result(-2, 2)]

    (hand,) = replayed(events).hands

    assert hand.verdict()[:4] == ("entered", (-2, 2), None, ((3, 0, "broken_set"),))
    assert hand.succession().dealer is None


def test_a_result_with_carry_leaves_the_hand_before_unfinished():
    assert outcomes([deal(0), result(1, -1, carry={})]) == ["unfinished", "entered"]


def test_a_penalty_replaces_a_lone_result():
    (hand,) = replayed([result(3, -3), move("0 penalty other")]).hands

    assert hand.verdict()[:2] == ("foul", (-4, 4))


@pytest.mark.parametrize(
    ("events", "words"),
    [
        ([result(3, -2)], "add up to 1"),
        ([result(1.5, -1.5)], "a whole number"),
        ([result(0, 0), move("0 discard 一")], "known only by its points"),
        ([move("0 penalty other")], "No hand has been dealt"),
        ([deal(0), move("0 penalty rudeness")], "“foul” must be one of"),
        ([deal(0), *[move("0 penalty other")] * 500], "at most 500 events"),
    ],
)
def test_what_cannot_follow(events, words):
    with pytest.raises(Refused, match=words):
        replayed(events)


@pytest.mark.parametrize(("game", "dealer"), [("daer", 1), ("dice", 0)])
def test_a_penalty_that_replaces_a_dealt_hands_result_decides_the_deal(game, dealer):
    events = [deal(0), result(1, -1), move("1 penalty other")]

    assert replay_events(rules_for(game, {}, 2), events).hands[0].succession().dealer == dealer

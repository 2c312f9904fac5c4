"""Impossible events: each is refused with its line and cause, and changes nothing."""

import pytest

from frame.refusals import Refused
from gameplay.rules.events import read_event
from tests.gameplay.rules.daer.scripts import WAITING, exhausting, known, move, moves, replayed

UNSEEN = {"type": "deal", "dealer": 0}
ALL_KAN = "一一一三三三四四四五五五六六六八八八"


def check(events, bad, code, words, seats=2, **options):
    with pytest.raises(Refused) as refusal:
        replayed([*events, bad], seats, **options)
    assert (refusal.value.code, refusal.value.line) == (code, len(events) + 2)
    assert words in refusal.value.say()

    replay = replayed(events, seats, **options)
    before = [(hand.view(range(seats)), hand.verdict()) for hand in replay.hands]
    with pytest.raises(Refused):
        replay.play(read_event(replay.rules, bad), 99)
    assert [(hand.view(range(seats)), hand.verdict()) for hand in replay.hands] == before


@pytest.mark.parametrize(
    ("script", "hold", "bad", "code", "words"),
    [
        ("", {}, "1 discard 一", "out_of_turn", "A is to discard"),
        ("", {}, "1 draw 一", "out_of_turn", "A is to discard"),
        ("", {}, "1 peng 一", "out_of_turn", "No card is on offer"),
        ("", {0: WAITING + "七"}, "0 discard 十", "not_held", "A does not hold 十"),
        ("", {0: WAITING + "七"}, "0 long 一", "not_held", "A does not hold 一一一一"),
        ("0 discard 一", {}, "0 draw 九", "out_of_turn", "B is to draw"),
        ("0 discard 一", {}, "0 win", "own_discard", "own discard"),
        ("0 discard 一", {0: "一一一"}, "0 peng 一", "own_discard", "own discard"),
        ("0 discard 一", {}, "1 peng 一", "not_held", "B does not hold 一一"),
        ("0 discard 一", {}, "1 peng 二", "wrong_card", "on offer is 一"),
        ("0 discard 一", {}, "1 chi 一 一二四", "no_column", "“一二四” is not a chi"),
        ("0 discard 一", {}, "1 chi 一 一贰三", "no_column", "is not a chi"),
        ("0 discard 一", {}, "1 chi 一 一二三 四五六", "no_column", "has no 一"),
        ("0 discard 一", {}, "exhausted", "out_of_turn", "not exhausted"),
        ("0 discard 一; 1 peng 一", {}, "0 draw 九", "out_of_turn", "B is to discard"),
        ("0 discard 一; 1 peng 一", {}, "1 win", "out_of_turn", "No card is on offer"),
        (
            "0 discard 玖",
            {1: ALL_KAN + "柒捌"},
            "1 chi 玖 柒捌玖",
            "nothing_to_discard",
            "no free card",
        ),
        (
            "0 discard 一; 1 peng 一; 1 discard 九; 0 draw 一",
            {},
            "1 zhao 一",
            "no_upgrade",
            "laid peng",
        ),
        ("0 penalty other", {}, "0 discard 一", "hand_over", "is over"),
        (exhausting(), {}, "1 draw 陆", "out_of_turn", "No card is left"),
        ("", {1: WAITING}, f"1 reveal {WAITING[:-1]}", "wrong_count", "holds 20 concealed"),
        ("", {1: WAITING}, f"1 reveal {WAITING[:-1]}十", "contradiction", "contradicts"),
    ],
)
def test_with_known_hands(script, hold, bad, code, words):
    check(known(script, hold), move(bad), code, words)


def test_a_draw_must_be_the_stocks_next_card():
    check(known("0 discard 一; 1 draw 九")[:-1], move("1 draw 八"), "wrong_draw", "next card is 九")


def test_only_the_drawer_and_the_next_seat_may_eat():
    check([UNSEEN, move("0 discard 一")], move("2 chi 一 一二三"), "out_of_turn", "Only B", seats=3)


def test_the_sitter_has_no_moves():
    check([UNSEEN, move("0 discard 一")], move("2 peng 一"), "sitter", "C is the sitter", seats=4)


def test_a_seat_with_no_free_card_discards_nothing():
    events = known("0 discard 玖; 1 peng 玖; 0 draw 拾", {1: ALL_KAN + "玖玖"})

    assert replayed(events).hands[0].verdict().fouls == ()


@pytest.mark.parametrize(
    ("script", "bad", "code", "words"),
    [
        ("1 long 一", "0 discard 一", "fifth_copy", "a fifth 一"),
        ("0 discard 一; 1 zhao 一; 1 discard 九", "0 draw 一", "fifth_copy", "a fifth 一"),
        ("0 discard 一; 1 draw 一", "0 zhao 一", "fifth_copy", "a fifth 一"),
        ("0 discard 一", f"1 reveal 一一一{WAITING[:-3]}", "fifth_copy", "a fifth 一"),
        (
            "0 discard 十; 1 peng 十; 0 draw 九",
            f"1 reveal {WAITING[:-2]}",
            "contradiction",
            "had to discard",
        ),
        ("0 discard 玖; 1 chi 玖 柒捌玖", f"1 reveal {ALL_KAN}", "contradiction", "no free card"),
    ],
)
def test_with_observed_hands(script, bad, code, words):
    check([UNSEEN, *moves(script)], move(bad), code, words)


@pytest.mark.parametrize(
    ("deal", "code", "words"),
    [
        ({"hands": [WAITING, None]}, "wrong_count", "A is dealt 21 cards, not 20"),
        ({"stock": "一二"}, "wrong_count", "19 cards, not 2"),
        ({"hands": ["一" * 21, None]}, "fifth_copy", "a fifth 一"),
        ({"hands": [WAITING + "七", None], "shown": "十"}, "contradiction", "shown card"),
        ({"hands": [None]}, "bad_value", "each of the 2 seats"),
        ({"stock": "一二X"}, "unknown_card", "“X” is not a card"),
        ({"dealer": 2}, "bad_value", "a seat from 0 to 1"),
        ({"dealer": True}, "bad_value", "a seat from 0 to 1"),
    ],
)
def test_a_bad_deal(deal, code, words):
    check([], UNSEEN | deal, code, words)

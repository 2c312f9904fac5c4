"""Reviews and positions from records that are not played by the book."""

from gameplay.bots.positions import Position, last_position
from gameplay.bots.reviewing import decisions_of
from gameplay.rules.record import read_record, write_record
from gameplay.rules.registry import rules_for


def test_a_long_laid_late_does_not_hide_a_pass_or_move_its_line():
    hands = [
        "一一一一二三四五六七八九十壹贰叁肆伍陆玖拾",
        "柒柒柒壹贰叁二二三肆伍陆八九十捌玖拾四五",
        None,
    ]
    events = [
        {"type": "deal", "dealer": 0, "hands": hands},
        {"type": "discard", "seat": 0, "card": "七"},
        {"type": "long", "seat": 0, "card": "一"},
        {"type": "draw", "seat": 1, "card": "捌"},
    ]

    decisions = decisions_of(rules_for("daer", {}, 3), list(enumerate(events, 2)))

    assert [(each.line, each.seat, each.played.move) for each in decisions] == [(3, 1, None)]


def test_advice_knows_that_a_foul_in_an_earlier_hand_forfeits_the_win():
    events = [
        {"type": "deal", "dealer": 0},
        {"type": "penalty", "seat": 3, "foul": "other"},
        {"type": "result", "deltas": [3, -1, -1, -1], "winner": 0},
        {"type": "deal", "dealer": 0, "hands": [None, None, None, "22 55 23 36 33"]},
        {"type": "discard", "seat": 0, "card": "35"},
    ]
    rules = rules_for("changpai", {"foul": "forfeit_win"}, 4)
    record = read_record("".join(write_record(rules, "甲乙丙丁", events)).encode())

    best = Position(last_position(record, 3)).advice()[0]

    assert (best.move, best.points, best.win) == ({"type": "win", "seat": 3}, 0, 1)

import json

import pytest

from frame.refusals import Refused
from gameplay.rules.registry import rules_for
from tests.services import ROOT

# The rules page's big hand: 20 tuo with these sets.
PAIRS = "11 66 13 46 14 45 12 56 16 25 23 36 26 33"
SETS = ["44 44 44", "55 55 55"]


def score(hand, melds=(), options=None, **more):
    rules = rules_for("changpai", options, 4)
    win = rules.game.score(rules.options, {"hand": hand, "melds": list(melds), **more}).score
    return win and (win.tuo, win.fan, win.value)


def test_the_cases(paiju):
    lines = (ROOT / "tests/cases/changpai/claims.jsonl").read_text("utf-8").splitlines()
    cases = [*map(json.loads, lines)]
    done = paiju("score", "--json", stdin="\n".join(json.dumps(case["claim"]) for case in cases))

    for case, line in zip(cases, done.out.splitlines(), strict=True):
        assert json.loads(line).items() >= case["answer"].items(), case


def test_a_big_hand_needs_its_tuo_and_two_more_with_the_marker():
    assert score(PAIRS, SETS) == score(PAIRS, SETS, dang=True) == (20, 1, 2)
    assert score(PAIRS, SETS, {"min_tuo": 20}) == (20, 1, 2)
    assert score(PAIRS, SETS, {"min_tuo": 20}, dang=True) is None
    assert score(PAIRS, ["22 22 22", "55 55 55"]) is None


def test_eight_groups_are_no_win():
    assert score(PAIRS, ["44 44 44 44"]) is None


def test_thirty_tuo_add_a_fan_and_four_is_the_cap():
    black = "23 36 23 36 26 33 26 33 22 55"

    assert score(black, ["15 15 15", "16 16 16", "24 24 24", "35 35 35 35"]) == (30, 1, 2)
    assert score(black, ["66 66 66 66", "11 11 11 11", "14 14 14", "35 35 35"]) == (32, 4, 32)


@pytest.mark.parametrize(
    ("hand", "melds", "expected"),
    [
        ("12 56 11 66 16 25", [], (5, 0, 1)),
        ("12 56 23 36 26 33", [], (0, 0, 1)),
        ("12 56 16 25 23 36", [], None),
        ("12 56 12 56 12 56", [], (6, 0, 1)),
        ("12 56 12 56 22 55", [], (0, 0, 1)),
        ("12 56 23 36", ["22 22 22"], (5, 1, 2)),
        ("22 55 23 36", ["33 33 33"], (4, 1, 2)),
        ("22 46 25 34", ["13 13 13"], (10, 3, 16)),
        ("22 55 23 36", ["14 14 14 14"], (10, 4, 32)),
        ("22 55 23 36", ["33 33 33 33"], (6, 2, 4)),
    ],
)
def test_the_small_hand_wins_on_five_or_on_no_red_even_with_the_marker(hand, melds, expected):
    assert score(hand, melds, small=True) == score(hand, melds, small=True, dang=True) == expected


def test_the_ladder_is_an_option():
    assert score("22 46 25 34", ["13 13 13"], {"ladder": [1, 2, 4, 8, 16]}, small=True)[2] == 8
    with pytest.raises(Refused, match="a list of 5 whole numbers"):
        score(PAIRS, SETS, {"ladder": [1, 2, 4]})


@pytest.mark.parametrize(
    ("claim", "code"),
    [
        ({"hand": "11 11 66 66", "melds": ["11 11 11"]}, "fifth_copy"),
        ({"hand": "11 66", "melds": ["11 56"]}, "no_group"),
        ({"hand": "11 66", "melds": ["22 22 13"]}, "no_group"),
        ({"hand": "11 66", "melds": "22 22 22"}, "bad_value"),
        ({"hand": "11 ?"}, "bad_value"),
        ({"hand": "11 66", "small": 1}, "bad_value"),
        ({"hand": "11 66 12 56", "melds": ["13 46"], "small": True}, "impossible_claim"),
        ({"hand": ""}, "impossible_claim"),
    ],
)
def test_an_impossible_claim_is_refused(claim, code):
    rules = rules_for("changpai", {}, 4)
    with pytest.raises(Refused) as refused:
        rules.game.score(rules.options, claim)

    assert refused.value.code == code


def test_the_command_explains_a_hand_and_lists_what_one_waits_for(paiju):
    command = ("score", "--game", "changpai", "--meld", "13 13 13", "22 46 25")
    waiting = json.loads(paiju(*command, "--json").out)["waiting"]
    big = ("score", "--game", "changpai", PAIRS, "--meld", SETS[0], "--meld", SETS[1])

    assert "In all: 10 tuo, 3 fan, value 16." in paiju(*command, "--card", "34").out
    assert {w["card"]: w["scores"]["any"]["tuo"] for w in waiting} == {"16": 10, "25": 9, "34": 10}
    assert "it needs 22" in paiju(*big, "--option", "min_tuo=20", "--claim", "dang=true").out
